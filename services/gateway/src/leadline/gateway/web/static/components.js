// The parts that pages are made of. Their styles are in components.css.
import { messageOf } from "./api.js";
import { button, byId, element, failure, fill, language, text } from "./dom.js";

const TOAST_MILLISECONDS = 5000;

export const stack = (...children) => element("div", { className: "stack" }, children);
export const row = (...children) => element("div", { className: "row" }, children);
export const card = (...children) => element("div", { className: "card stack" }, children);
export const quiet = (...children) => element("p", { className: "quiet" }, children);
export const badge = (label, tone = "") => element("span", { className: `badge ${tone}` }, label);
export const badges = (...children) => element("div", { className: "badges" }, children);
export const working = (label = `${text.working}…`) => element("p", { className: "working quiet", role: "status" }, label);
export const submit = (label) => element("button", { className: "primary" }, label);
export const code = (...children) => element("pre", { className: "code", tabIndex: 0 }, children);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
export const when = (time) => new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
export const problem = (error) => failure(messageOf(error));

/** Shows nothing for no items. */
export const notes = (items, tone = "") =>
  items.length > 0 && element("ul", { className: `notes ${tone}` }, items.map((item) => element("li", {}, item)));

export function section({ title, help, actions }, ...children) {
  const heading = element("div", {}, element("h3", {}, title), help && quiet(help));
  return element("section", { className: "section stack" }, element("header", {}, heading, actions && row(actions)), children);
}

export const folded = (label, ...children) => element("details", { className: "folded" }, element("summary", {}, label), stack(children));

export const list = (items, whenEmpty) => element("div", { className: "list" }, items.length ? items : quiet(whenEmpty));

/** A line of a list. With `more`, it unfolds to what that gives, which is made when first wanted. */
export function item({ title, marks, about, actions, more, open = false }) {
  const heading = element("div", { className: "item-text" }, element("div", { className: "item-title" }, element("b", {}, title), marks), about && quiet(about));
  const buttons = actions && element("div", { className: "item-actions" }, actions);
  if (!more) return element("div", { className: "item" }, heading, buttons);
  const body = element("div", { className: "item-body stack", hidden: true });
  const toggle = () => {
    body.hidden = !body.hidden;
    opener.ariaExpanded = String(!body.hidden);
    if (!body.hasChildNodes()) showWhenReady(body, more);
  };
  const opener = element("button", { type: "button", className: "opener", ariaExpanded: "false", onclick: toggle }, heading);
  if (open) toggle();
  return element("div", { className: "item" }, opener, buttons, body);
}

/** A list that grows by a page at a time. `read` takes a cursor. */
export async function pagedList(read, itemOf, whenEmpty) {
  let page = await read(null);
  const node = list(page.items.map(itemOf), whenEmpty);
  const status = stack();
  const more = button(text.show_more, "outlined", () =>
    attempt(more, status, async () => {
      page = await read(page.next_cursor);
      node.append(...page.items.map(itemOf));
      more.hidden = page.next_cursor === null;
    }),
  );
  more.hidden = page.next_cursor === null;
  return stack(node, more, status);
}

/** Each column has a `label`, and may have a `className`. */
export function grid(label, columns, rows) {
  const cell = (tag, content, at) => element(tag, { className: columns[at].className ?? "" }, content);
  const head = element("thead", {}, element("tr", {}, columns.map((column, at) => cell("th", column.label, at))));
  const body = element("tbody", {}, rows.map((cells) => element("tr", {}, cells.map((content, at) => cell("td", content, at)))));
  return element("div", { className: "rows grid", tabIndex: 0, role: "region", ariaLabel: label }, element("table", {}, head, body));
}

export function diffView(diff) {
  const kinds = { "+": "added", "-": "removed", "@": "quiet" };
  return code(element("div", { className: "diff" }, diff.split("\n").map((line) => element("div", { className: kinds[line[0]] ?? "" }, line))));
}

/** Pairs with no value are left out. */
export const facts = (pairs) =>
  element("dl", { className: "facts" }, pairs.filter(([, value]) => value).map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));

export const input = (properties = {}) => element("input", { type: "text", autocomplete: "off", maxLength: 200, ...properties });

export const select = (choices, chosen, properties = {}) =>
  element("select", properties, choices.map(([value, label]) => new Option(label, value, false, value === chosen)));

export const field = (label, control, hint) =>
  element("label", { className: "field" }, element("span", {}, label), control, hint && element("small", { className: "quiet" }, hint));

export const fields = (...children) => element("div", { className: "fields" }, children);

export const checkbox = (properties = {}) => element("input", { type: "checkbox", ...properties });

/** Labels a checkbox or a radio button. */
export const choice = (control, label, hint) =>
  element("label", { className: "choice" }, control, element("span", {}, label, hint && element("small", { className: "quiet" }, hint)));

export const listed = (words) => words.split(/[,，\n]/).map((word) => word.trim()).filter(Boolean);

export function form(onSubmit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(event.submitter);
  };
  return element("form", { className: "stack", onsubmit }, children);
}

/** Shows in `node` the panel that the address's hash names, or else the first. */
export function showTabs(bar, node, panels, labelOf) {
  const tabs = Object.keys(panels).map((name) => element("a", { href: `#${name}` }, labelOf(name)));
  const show = () => {
    const tab = tabs.find((each) => each.hash === location.hash) ?? tabs[0];
    for (const each of tabs) each.ariaCurrent = each === tab ? "page" : null;
    showWhenReady(node, panels[tab.hash.slice(1)]);
  };
  fill(bar, tabs);
  addEventListener("hashchange", show);
  show();
}

/** If it is called again meanwhile, the later call has the node. */
export async function showWhenReady(node, make) {
  const waiting = working();
  fill(node, waiting);
  const content = await (async () => make())().catch(problem);
  if (waiting.parentNode === node) fill(node, content);
}

/** Runs what a button stands for, once at a time, and shows any failure in `status`. The button keeps the focus. */
export async function attempt(trigger, status, act) {
  if (trigger.ariaBusy === "true") return;
  trigger.ariaBusy = "true";
  fill(status);
  try {
    await act();
  } catch (error) {
    fill(status, problem(error)).scrollIntoView({ block: "nearest" });
  } finally {
    trigger.ariaBusy = "false";
  }
}

export function toast(message) {
  const node = element("p", {}, message);
  fill(byId("toasts"), node);
  setTimeout(() => node.remove(), TOAST_MILLISECONDS);
}

/** The browser asks before leaving the page, whenever this holds. */
export const askBeforeLeaving = (holds, signal) => addEventListener("beforeunload", (event) => holds() && event.preventDefault(), { signal });
