import { byId, element } from "./dom.js";

let library;

function loadLibrary() {
  library ??= new Promise((onload, onerror) => {
    document.head.append(element("script", { src: byId("chart-library").href, onload, onerror }));
  });
  return library;
}

function theme() {
  const style = getComputedStyle(document.body);
  const color = (name) => style.getPropertyValue(`--${name}`).trim();
  const series = color("series").split(/\s+/);
  return {
    background: null,
    font: style.fontFamily,
    view: { stroke: null },
    mark: { color: series[0] },
    bar: { cornerRadiusEnd: 3 },
    scale: { bandPaddingInner: 0.28 },
    range: { category: series },
    axis: { labelColor: color("quiet"), labelFontSize: 12, gridColor: color("line"), domain: false, ticks: false, labelPadding: 8 },
    legend: { orient: "top", labelColor: color("ink"), labelFontSize: 12, symbolType: "circle", columns: 6, labelLimit: 300 },
  };
}

/** Draws at the container's width, and again whenever that changes. */
export function chartOf(spec) {
  const container = element("div", { className: "chart" });
  container.style.minHeight = `${spec.height + 24}px`;
  let width, drawn;
  new ResizeObserver(async () => {
    if (!container.clientWidth || container.clientWidth === width) return;
    width = container.clientWidth;
    await loadLibrary();
    (await drawn)?.finalize();
    const sized = { ...spec, width, autosize: { type: "fit-x", contains: "padding" } };
    // The interpreter and the page's own styles keep Vega within the content security policy.
    const options = { ast: true, renderer: "svg", actions: false, defaultStyle: false, config: theme() };
    drawn = window.vegaEmbed(container, sized, { ...options, tooltip: { disableDefaultStyle: true } });
  }).observe(container);
  return container;
}
