// One tile: its figure, chart or table, what did not apply to it, and what can be done with it.
import { dotted, quiet, working } from "../components.js";
import { button, element, failure, fill, iconButton, say, text } from "../dom.js";
import { may } from "../frame.js";
import { cellText, figures, table } from "../result.js";
import { daysOf } from "./controls.js";
import { plotOf } from "./plots.js";

/** A metric that is set against one other period has four columns: both values, the change and its rate. */
function kpis(result) {
  const { columns: names, column_info: columns, rows: [row], query, understood } = result;
  const figure = (name, nth) => {
    const [at, before, change, rate] = ["", " in period 2", " change", " change rate"].map((end) => names.indexOf(name + end));
    const moved = columns[change]?.in_points ? change : rate;
    const sign = Math.sign(row[moved] ?? 0);
    const arrow = row[moved] != null && element("b", { className: `move ${["down", "", "up"][sign + 1]}` }, `${sign > 0 ? "▲ +" : sign < 0 ? "▼ " : ""}${cellText(row[moved], columns[moved])}`);
    const against = before >= 0 && element("span", { title: understood.compared_with.map(daysOf).join("; ") }, say("dash_against", { value: cellText(row[before], columns[before]) }));
    const value = element("strong", {}, cellText(row[at], columns[at]), columns[at].unit && element("small", {}, columns[at].unit));
    return element("div", {}, query.metrics.length > 1 && quiet(understood.metrics[nth].label), value, quiet(arrow, " ", against));
  };
  return element("div", { className: "kpis" }, query.metrics.map(figure));
}

/** The change is from the earlier period to the later, so "November against December" needs both shown alike. */
const isOneFigureEach = ({ query, columns, understood: { period, compared_with: others } }) =>
  others.length < 2 && !(others[0]?.start > period?.start) && query.metrics.every((name) => columns.includes(name));

function content({ show }, { result, error }) {
  if (error) return failure(error.message);
  if (!result) return working();
  if (!result.rows.length) return quiet(result.summary);
  const isOneRow = result.rows.length === 1 && result.column_info.every(({ role }) => role === "metric");
  if (isOneRow && show !== "table") return isOneFigureEach(result) ? kpis(result) : figures(result);
  return result.chart ? plotOf(result.chart) : table(result);
}

export class TileView {
  node = element("section", { className: "tile" });

  constructor(board, tile, data) {
    Object.assign(this, { board, tile: { ...tile } });
    this.resize(tile);
    this.show(data);
  }

  resize({ width, height }) {
    Object.assign(this.tile, { width, height });
    this.node.style.setProperty("--width", width);
    this.node.style.setProperty("--height", height);
    this.node.classList.toggle("small", width <= 3 && height <= 2);
  }

  show(data) {
    const { board, tile } = this;
    const { result, title, unapplied } = (this.data = data);
    const act = (module, name) => () => board.later(module, name, this);
    const handle = (name, label) => {
      const node = iconButton(name, say(label, { title }));
      node.classList.add(name);
      node.onpointerdown = node.onkeydown = (event) => board.arranging?.[name](board, this, event);
      return node;
    };
    const period = tile.query.period && result?.understood.period;
    const about = dotted(period && daysOf(period), ...data.scope);
    const more = iconButton("more", say("dash_details_of", { title }), act("asking", "showDetails"));
    const warning = ({ text: words, reason }) => element("span", { className: "badge waiting", title: reason }, words);
    const notes = result?.notes.filter((note) => !board.notes.includes(note)).join(" ");
    const alert = may("create_alert_rule") && button(text.dash_alert_me, "plain", act("asking", "alertMe"));
    fill(
      this.node,
      element("header", {}, board.mayEdit && handle("grip", "dash_move"), element("h3", { title }, title), more),
      (about || unapplied.length > 0) && element("div", { className: "badges" }, about && element("span", { className: "quiet" }, about), unapplied.map(warning)),
      element("div", { className: "tile-body" }, content(tile, data)),
      notes ? element("p", { className: "tile-notes", title: notes }, notes) : null,
      result && element("footer", {}, button(text.dash_why, "plain", act("asking", "askWhy")), alert),
      board.mayEdit && handle("corner", "dash_resize"),
    ).ariaLabel = title;
  }
}
