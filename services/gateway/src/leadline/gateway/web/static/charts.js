import { byId, element } from "./dom.js";

const NARROW = 440;

let library;

function loadLibrary() {
  library ??= new Promise((onload, reject) => {
    // The next chart tries again.
    const onerror = () => reject((library = null));
    document.head.append(element("script", { src: byId("chart-library").href, onload, onerror }));
  });
  return library;
}

const markOf = (spec) => (spec.layer?.[0] ?? spec).mark.type;

/** A ring is as wide as it is high, so its legend goes beside it where there is room. */
function layout(spec, width) {
  if (markOf(spec) !== "arc") return { width, legend: { orient: "top", columns: Math.min(6, Math.max(2, Math.floor(width / 130))) } };
  if (width < NARROW) return { width, legend: { orient: "bottom", columns: 2, labelLimit: width / 2 - 30 } };
  return { width: NARROW, legend: { orient: "right", columns: 1, rowPadding: 6, labelFontSize: 13, labelLimit: 160, offset: 28 } };
}

function theme(legend, mark) {
  const style = getComputedStyle(document.body);
  const color = (name) => style.getPropertyValue(`--${name}`).trim();
  const series = color("series").split(/\s+/);
  return {
    background: null,
    font: style.fontFamily,
    view: { stroke: null },
    mark: { color: series[0] },
    bar: { cornerRadiusEnd: 3 },
    arc: { stroke: color("card"), strokeWidth: 2, cornerRadius: 3 },
    scale: { bandPaddingInner: 0.28 },
    range: { category: series },
    axis: { labelColor: color("quiet"), labelFontSize: 12, gridColor: color("line"), domain: false, ticks: false, labelPadding: 8 },
    // A date at either end would be cut off.
    axisX: mark === "bar" ? {} : { labelFlush: 36 },
    legend: { labelColor: color("ink"), labelFontSize: 12, symbolType: "circle", symbolOpacity: 1, labelLimit: 300, ...legend },
  };
}

/** Draws at the container's width, and again whenever that changes. `onPick` is given the data of a clicked mark. */
export function chartOf(spec, onPick) {
  const container = element("div", { className: "chart" });
  container.style.minHeight = `${spec.height + 24}px`;
  let width, drawn;
  new ResizeObserver(async () => {
    if (!container.clientWidth || container.clientWidth === width) return;
    width = container.clientWidth;
    // The table below has the same numbers.
    if (!(await loadLibrary().catch(() => false))) return container.remove();
    (await drawn)?.finalize();
    const { legend, ...size } = layout(spec, width);
    const sized = { ...spec, ...size, autosize: { type: "fit-x", contains: "padding" } };
    // The interpreter and the page's own styles keep Vega within the content security policy.
    const options = { ast: true, renderer: "svg", actions: false, defaultStyle: false, config: theme(legend, markOf(spec)) };
    drawn = window.vegaEmbed(container, sized, { ...options, tooltip: { disableDefaultStyle: true } });
    (await drawn).view.addEventListener("click", (_, mark) => mark?.datum && onPick(mark.datum));
  }).observe(container);
  return container;
}
