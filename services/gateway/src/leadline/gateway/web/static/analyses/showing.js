import { element, say } from "../dom.js";
import { operate } from "../frame.js";
import { resultCard } from "../result.js";

const percent = (part, whole) => (whole ? part / whole : 0).toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });

/** The last column is the conversion, which the last step shows anyway. */
function funnelBars({ column_info: columns, rows: [cells] }) {
  const counts = cells.slice(0, -1);
  const step = (count, at) => {
    const filled = element("div");
    filled.style.width = percent(count, counts[0]);
    const heading = element("div", { className: "row spread" }, element("span", {}, columns[at].label), element("b", {}, count.toLocaleString("en")));
    const rates = at > 0 && counts[at - 1] > 0 && say("funnel_rates", { previous: percent(count, counts[at - 1]), first: percent(count, counts[0]) });
    return element("li", {}, heading, element("div", { className: "bar" }, filled), rates && element("small", { className: "quiet" }, rates));
  };
  return element("ol", { className: "funnel" }, counts.map(step));
}

export async function analysisResult(kind, request) {
  const result = await operate("run_analysis", request);
  const card = resultCard(result, { run: (query) => operate("query_data", { query }) });
  if (kind === "funnel") card.querySelector(".figures")?.replaceWith(funnelBars(result));
  return card;
}
