import { problem, showWhenReady } from "./components.js";
import { byId, fill } from "./dom.js";
import { enter } from "./frame.js";
import { Board } from "./dashboards/board.js";

const wanted = new URLSearchParams(location.search);
const entered = enter();

if (wanted.has("id")) new Board(wanted, entered).load();
else entered.then(() => showWhenReady(byId("content"), async () => (await import("./dashboards/list.js")).dashboardList()), (error) => fill(byId("content"), problem(error)));
