// A tile's chart, from the points of its Vega-Lite spec. Vega would take 0.4 s or more over eight of them.
// Everything is placed in percent, so a tile is resized without drawing it again.
import { element, fill, say } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
const [TICKS, LABELS] = [4, 4];
const YEAR = 365 * 86_400_000;
const COLORS = getComputedStyle(document.documentElement).getPropertyValue("--series").trim().split(/\s+/);

const distinct = (points, key) => [...new Set(points.map((point) => point[key]))];

function box(className, style, ...children) {
  const node = element("div", { className }, children);
  Object.assign(node.style, style);
  return node;
}

function shape(tag, attributes, ...children) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

const key = (at, ...children) => element("span", { className: "key" }, box("dot", { background: COLORS[at] }), children);
const legend = (series) => series.length > 1 && box("keys", {}, series.map((name, at) => key(at, name)));

/** From zero, in steps of 1, 2 or 5 times a power of ten. */
function scaleOf(points) {
  const values = points.map(({ value }) => value ?? 0);
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (most - least || 1) / TICKS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((times) => times * power >= rough);
  const low = Math.floor(least / step);
  const high = Math.max(Math.ceil(most / step), low + 1);
  return { ticks: Array.from({ length: high - low + 1 }, (_, at) => (low + at) * step), y: (value) => (100 * (high - value / step)) / (high - low) };
}

/** A line breaks where there is no value. */
function marks(type, rows, x, y, color, [offset, width]) {
  if (type === "bar") return shape("path", { fill: color, d: rows.map((value, at) => (value === null ? "" : `M${x(at) + offset} ${y(0)}V${y(value)}h${width}V${y(0)}z`)).join("") });
  const runs = [];
  rows.forEach((value, at) => value !== null && ((rows[at - 1] ?? null) === null ? runs.push([at]) : runs.at(-1).push(at)));
  const line = (run) => `M${run.map((at) => `${x(at)} ${y(rows[at])}`).join("L")}h0`;
  const area = type === "area" && shape("path", { fill: color, opacity: 0.14, d: runs.map((run) => `${line(run)}V${y(0)}H${x(run[0])}z`).join("") });
  return [area, shape("path", { class: "stroke", stroke: color, d: runs.map(line).join("") })];
}

function overTime(points, type, isPercent) {
  const [labels, series, { ticks, y }] = [distinct(points, "label"), distinct(points, "series"), scaleOf(points)];
  const cells = new Map(labels.map((label) => [label, []]));
  for (const point of points) cells.get(point.label)[series.indexOf(point.series)] = point;
  const slot = 100 / labels.length;
  const x = (at) => (at + 0.5) * slot;
  const bar = (slot * 0.72) / series.length;
  const drawn = series.map((_, n) => marks(type, labels.map((label) => cells.get(label)[n]?.value ?? null), x, y, COLORS[n], [n * bar - slot * 0.36, bar]));
  const format = new Intl.NumberFormat("en", { style: isPercent ? "percent" : "decimal", notation: "compact", maximumSignificantDigits: 4 });
  const [rule, tip] = [box("rule", {}), box("tip", {})];
  const lines = ticks.map((tick) => box("tick", { top: `${y(tick)}%` }, element("span", {}, format.format(tick))));
  const area = box("area", {}, lines, shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, drawn), rule, tip);
  area.onpointermove = area.onpointerdown = ({ clientX }) => {
    const { left, width } = area.getBoundingClientRect();
    const at = Math.max(0, Math.min(labels.length - 1, Math.floor(((clientX - left) / width) * labels.length)));
    fill(tip, element("b", {}, labels[at]), cells.get(labels[at]).map((point, n) => key(n, series.length > 1 && point.series, element("b", {}, point.shown))));
    rule.style.left = `${x(at)}%`;
    Object.assign(tip.style, x(at) < 50 ? { left: `calc(${x(at)}% + 10px)`, right: "" } : { left: "", right: `calc(${100 - x(at)}% + 10px)` });
  };
  const isWithinAYear = /^\d{4}-\d\d-\d\d/.test(labels[0]) && new Date(labels.at(-1)) - new Date(labels[0]) < YEAR;
  const every = Math.ceil(labels.length / LABELS);
  const named = labels.map((label, at) => at % every === Math.floor((every - 1) / 2) && box("", { left: `${x(at)}%`, maxWidth: `${every * slot}%` }, isWithinAYear ? label.slice(5) : label));
  return [legend(series), area, box("labels", {}, named)];
}

function bars(points) {
  const series = distinct(points, "series");
  const values = points.map(({ value }) => value ?? 0);
  const least = Math.min(0, ...values);
  const percent = (length) => `${(100 * length) / (Math.max(0, ...values) - least || 1)}%`;
  const line = ({ label, series: name, value, shown }, at) => [
    element("span", { title: label }, points[at - 1]?.label !== label && label),
    box("", {}, box("bar", { marginLeft: percent(Math.min(value, 0) - least), width: percent(Math.abs(value)), background: COLORS[series.indexOf(name)] })),
    element("b", {}, shown),
  ];
  return [legend(series), box("bars", {}, points.map(line))];
}

function ring(points) {
  const total = points.reduce((sum, { value }) => sum + value, 0) || 1;
  let done = 0;
  const stops = points.map(({ value }, at) => `${COLORS[at]} ${done}turn ${(done += value / total)}turn`);
  const keys = points.map(({ label, shown }, at) => key(at, element("span", { title: label }, label), element("b", {}, shown)));
  return box("parts", {}, box("ring", { background: `conic-gradient(${stops})` }), box("keys", {}, keys));
}

export function plotOf({ data: { values: points }, mark: { type }, encoding, description }) {
  const node = element("div", { className: "plot" });
  if (type === "arc" || encoding.y.field === "label") return Object.assign(fill(node, type === "arc" ? ring(points) : bars(points)), { tabIndex: 0, role: "group", ariaLabel: description });
  return Object.assign(fill(node, overTime(points, type, encoding.y.axis.format.endsWith("%"))), { role: "img", ariaLabel: say("dash_chart_of", { title: description }) });
}
