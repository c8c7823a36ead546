import { chartOf } from "./charts.js";
import { attempt, folded, stack } from "./components.js";
import { button, element, fill, icon, say, text } from "./dom.js";

const DRILLS = 3;

function formatNumber(value, format) {
  const small = Math.abs(value * (format === "percent" ? 100 : 1)) < 0.1 && Number(value) !== 0;
  const digits = small
    ? { maximumSignificantDigits: 3 }
    : { minimumFractionDigits: format === "money" ? 2 : 0, maximumFractionDigits: 2 };
  // Given a string, Intl keeps every digit, where a double would not.
  return new Intl.NumberFormat("en", { style: format === "percent" ? "percent" : "decimal", ...digits }).format(value);
}

function cellText(value, column) {
  if (value === null) return column.role === "metric" ? "–" : text.no_value;
  if (typeof value === "boolean") return value ? text.yes : text.no;
  if (column.in_points) return say("points", { value: formatNumber(value, "percent").replace("%", "") });
  if (column.role === "metric" && column.format !== "plain") return formatNumber(value, column.format);
  const time = String(value);
  const buckets = {
    year: time.slice(0, 4),
    quarter: `${time.slice(0, 4)} Q${Math.ceil(time.slice(5, 7) / 3)}`,
    month: time.slice(0, 7),
    hour: time.slice(0, 16).replace("T", " "),
  };
  return buckets[column.grain] ?? time;
}

const heading = (column) => (column.unit ? `${column.label} (${column.unit})` : column.label);

function figures({ column_info: columns, rows: [row] }) {
  const figure = (column, at) => {
    const unit = column.unit && element("small", {}, column.unit);
    const label = element("span", { className: "quiet" }, column.label);
    return element("div", {}, label, element("b", {}, cellText(row[at], column), unit));
  };
  return element("div", { className: "figures" }, columns.map(figure));
}

export function table({ columns: names, column_info: columns, rows, totals }) {
  const cell = (tag, column, content) => element(tag, { className: column.role === "metric" ? "number" : column.role }, content);
  const head = element("tr", {}, columns.map((column) => cell("th", column, heading(column))));
  const line = (row) => element("tr", {}, columns.map((column, at) => cell("td", column, cellText(row[at], column))));
  const foot = totals.length > 0 && element("tfoot", {}, totals.map((row) => line(row.toSpliced(names.indexOf("project"), 0, text.all_projects))));
  const grid = element("table", {}, element("thead", {}, head), element("tbody", {}, rows.map(line)), foot);
  return element("div", { className: "rows", tabIndex: 0, role: "region", ariaLabel: text.table }, grid);
}

function reading({ understood, data_through: through, as_of: asOf }) {
  const days = ({ start, end }) => (start === end ? start : `${start ?? "…"} – ${end ?? "…"}`);
  const period = understood.period && days(understood.period);
  const definition = (metric) => [element("b", {}, metric.label), ` = ${metric.definition}`];
  const lines = [
    ...understood.metrics.map((metric) => [text.metric, definition(metric)]),
    [text.grouped_by, understood.dimensions.join(", ")],
    [text.filters, understood.filters.join("; ")],
    [text.period, period && `${period} (${understood.time_zone})`],
    [text.compared_with, understood.compared_with.map(days).join("; ")],
    [text.dated_by, understood.time && `${understood.time}${through ? ` · ${text.data_reaches} ${through}` : ""}`],
    [text.as_of, new Date(asOf).toLocaleString("sv", { timeZone: understood.time_zone })],
  ];
  const pairs = lines.filter(([, value]) => value).map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("dl", {}, ...pairs);
}

function actions(result, sql, status, { save, confirm, refer, download }) {
  const toggle = button(text.sql, "plain", () => {
    sql.hidden = copy.hidden = !sql.hidden;
    toggle.ariaExpanded = String(!sql.hidden);
  });
  const copy = button(text.copy, "plain", async () => {
    getSelection().selectAllChildren(sql);
    await navigator.clipboard?.writeText(result.sql).then(() => (copy.textContent = text.copied));
  });
  const action = (label, act) => {
    const node = button(label, "plain", () => attempt(node, status, () => act(node)));
    return node;
  };
  const once = (label, done, act) => action(label, (node) => act(result).then(() => Object.assign(node, { textContent: done, disabled: true })));
  const file = (format, label) => {
    const node = action([icon("download"), label], async () => {
      const warning = await download(result, format);
      fill(status, warning && element("p", { className: "note", role: "status" }, warning));
    });
    return Object.assign(node, { ariaLabel: say("download_as", { format: label }) });
  };
  toggle.ariaExpanded = "false";
  copy.hidden = true;
  const { number, row_count: shown, total_rows: count } = result;
  return element(
    "div",
    { className: "actions" },
    refer && button([element("b", { className: "result-number" }, `#${number}`), " ", text.ask_about], "plain", () => refer(result)),
    download && [file("csv", "CSV"), file("xlsx", "Excel")],
    save && result.query && !result.from_attachments && once(text.save, text.saved_done, save),
    // Only a language model learns from examples, so the parser's answers need no confirming.
    confirm && result.read_by !== "parser" && !result.findings.length && !result.from_attachments && once(text.confirm, text.confirmed, confirm),
    toggle,
    copy,
    count > 1 && element("span", { className: "quiet" }, result.truncated ? say("rows_of", { done: shown, rows: count }) : say("rows", { count })),
  );
}

/** The waterfall's bars do the same, but not for a keyboard. */
function drills(result, drill) {
  const steps = drill && result.chart ? result.chart.data.values.filter((step) => step.filters?.length).slice(0, DRILLS) : [];
  const offer = (step) => button(say("why_within", { segment: step.label }), "suggestion", () => drill(result, step));
  return steps.length > 0 && element("div", { className: "suggestions drills" }, steps.map(offer));
}

function findings(result, run) {
  const finding = ({ text: sentence, query }) => {
    const shown = stack();
    const check = button(text.run_its_query, "plain", () => attempt(check, shown, async () => fill(shown, resultCard(await run(query), {}))));
    return element("li", {}, sentence, " ", query && check, shown);
  };
  return run && result.findings.length > 0 && !result.from_attachments && folded(text.check_findings, element("ul", { className: "findings" }, result.findings.map(finding)));
}

/** `offers` has a function for each thing that the user may do with the result. */
export function resultCard(result, offers) {
  const isFigures = result.rows.length === 1 && result.column_info.every((column) => column.role === "metric");
  const sql = element("pre", { hidden: true, tabIndex: 0 }, result.sql);
  const status = stack();
  const pick = (step) => step.filters?.length && offers.drill?.(result, step);
  return element(
    "section",
    { className: "result" },
    result.chart && [element("h3", { className: "chart-title" }, result.chart.description), chartOf(result.chart, pick)],
    result.rows.length > 0 && (isFigures ? figures(result) : table(result)),
    result.notes.map((note) => element("p", { className: "note" }, note)),
    drills(result, offers.drill),
    element("div", { className: "reading" }, element("h3", {}, text.understood), reading(result), findings(result, offers.run), actions(result, sql, status, offers), status, sql),
  );
}
