// A rule's series with its band, and what the rule would have done.
import { chartOf } from "../charts.js";
import { notes, problem, row, select } from "../components.js";
import { element, fill, text } from "../dom.js";

function legend({ readings, incidents }, kind) {
  const shown = {
    value: text.alert_legend_value,
    band: kind !== "threshold" && text[`alert_legend_${kind}`],
    limit: kind === "threshold" && text.alert_threshold,
    breach: readings.some(({ verdict }) => verdict === "breach") && text.alert_legend_breach,
    late: incidents.some((incident) => incident.kind === "data") && text.alert_legend_late,
  };
  const entry = ([className, label]) => label && element("span", { className }, label);
  return element("div", { className: "legend" }, Object.entries(shown).map(entry));
}

/** `read` takes the value of the dimension to draw. */
export async function seriesView(read, kind) {
  const node = element("div", { className: "stack series" });
  function draw(series) {
    const onchange = ({ target }) => read(target.value).then(draw, (error) => node.append(problem(error)));
    const values = series.values.length > 0 && select(series.values.map((value) => [value, value]), series.of, { ariaLabel: text.alert_value, onchange, oninput: (event) => event.stopPropagation() });
    fill(
      node,
      element("p", { className: "quiet" }, series.understood),
      values && row(values),
      series.chart && [chartOf(series.chart, () => {}), legend(series, kind)],
      element("p", {}, series.summary),
      notes(series.notes),
    );
  }
  draw(await read(null));
  return node;
}
