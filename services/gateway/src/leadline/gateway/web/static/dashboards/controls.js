// The period and the filters that a dashboard's tiles share. A viewer's own choice of them is kept in the address.
import { attempt, quiet, select, stack, toast } from "../components.js";
import { button, element, icon, iconButton, say, text } from "../dom.js";

const PERIODS = ["yesterday", "last 7 days", "last 30 days", "last 90 days", "this month", "last month", "last 12 months", "this year"];
const OTHER = "(other)";

export const inAddress = (controls) => (controls ? { controls: JSON.stringify(controls) } : {});

export function controlsIn(address) {
  try {
    return JSON.parse(address.get("controls"));
  } catch {
    return null;
  }
}

export const daysOf = ({ start, end }) => (start === end ? start : `${start ?? "…"} – ${end ?? "…"}`);

const periodLabel = (period) => (typeof period === "string" ? (text[`dash_period_${period.replaceAll(" ", "_")}`] ?? period) : daysOf(period));

function filterLabel({ field, op, values }, labels) {
  if (op.endsWith("segment")) return `${text[op]} ${labels[field] ?? text.segment_gone}`;
  return [labels[field] ?? field, text[`alert_op_${op}`] ?? op.replaceAll("_", " "), values.join(", ")].join(" ").trim();
}

/** `days` are those that the period stands for today. */
export function controlsBar(board, days) {
  const saved = board.record.body.controls;
  const { period = null, filters = [] } = board.controls ?? saved;
  const set = (changes) => {
    const controls = { period, filters, ...changes };
    board.setControls(JSON.stringify(controls) === JSON.stringify(saved) ? null : controls);
  };
  const periods = [...new Set([...PERIODS, period ?? PERIODS[0]])].map((each) => [JSON.stringify(each), periodLabel(each)]);
  const chosen = select([...periods, ["null", text.dash_all_time], [OTHER, text.dash_other_period]], JSON.stringify(period), { ariaLabel: text.period });
  const edit = () => board.later("forms", "editControls", { period, filters }, set);
  chosen.dataset.key = "period";
  chosen.onchange = () => {
    if (chosen.value !== OTHER) return set({ period: JSON.parse(chosen.value) });
    chosen.value = JSON.stringify(period);
    edit();
  };
  const chip = (filter, at) => {
    const label = filterLabel(filter, board.labels);
    return element("span", { className: "chip" }, element("span", { title: label }, label), iconButton("cross", say("dash_remove_filter", { filter: label }), () => set({ filters: filters.toSpliced(at, 1) })));
  };
  const filter = button([icon("filter"), text.filters], "outlined", edit);
  filter.dataset.key = "filters";
  const status = stack();
  const keep = button(text.dash_save_controls, "plain", () =>
    attempt(keep, status, async () => {
      await board.change("configure_dashboard", { controls: { period, filters } });
      toast(text.dash_controls_saved);
      await board.setControls(null);
    }),
  );
  return [chosen, days && typeof period === "string" && quiet(daysOf(days)), filter, filters.map(chip), board.controls && [button(text.dash_reset, "plain", () => board.setControls(null)), board.mayEdit && keep], status];
}
