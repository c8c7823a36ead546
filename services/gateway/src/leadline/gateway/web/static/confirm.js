// The link that an AI client gives its user, for a call that the client could not ask them about.
import { ConfirmationCard } from "./chat/confirmation.js";
import { problem, row, stack, working } from "./components.js";
import { button, byId, element, failure, fill, text } from "./dom.js";
import { enter, operate } from "./frame.js";

const which = { confirmation_id: new URLSearchParams(location.search).get("id") };
const outcome = stack();

function outcomeOf({ status, reply, error }, card) {
  if (error) return failure(error.message);
  if (reply) return element("p", { className: "done", role: "status" }, text.confirm_done);
  if (status === "approved") return row(text.confirm_unfinished, button(text.confirm_finish, "outlined", () => decide(card, "approve")));
  return status === "rejected" && element("p", { role: "status" }, text.nothing_done);
}

function show(held, trouble = null) {
  const card = new ConfirmationCard(held, decide);
  if (held.status !== "waiting") card.settle(held.status);
  fill(byId("content"), stack(card.node, fill(outcome, outcomeOf(held, card), trouble)));
}

async function decide(card, action) {
  fill(outcome, working());
  try {
    show(await operate("decide_mcp_confirmation", { ...which, action }));
  } catch (error) {
    await operate("get_mcp_confirmation", which).then((held) => show(held, problem(error)), () => fill(outcome, problem(error)));
  }
}

async function start() {
  await enter();
  if (!/^[0-9a-f-]{36}$/.test(which.confirmation_id)) throw new Error(text.confirm_bad_link);
  show(await operate("get_mcp_confirmation", which));
}

start().catch((error) => fill(byId("content"), problem(error)));
