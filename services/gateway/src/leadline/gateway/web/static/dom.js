export const language = document.documentElement.lang.slice(0, 2);
export const text = JSON.parse(document.getElementById("text").textContent);
export const setup = JSON.parse(document.getElementById("setup").textContent);

export const byId = (id) => document.getElementById(id);

/** A text with its values put in. For a `count` of one, the text whose key ends in `_one` is preferred. */
export function say(key, values) {
  const template = (values.count === 1 && text[`${key}_one`]) || text[key];
  return template.replace(/{(\w+)}/g, (_, name) => values[name].toLocaleString("en"));
}

/** Strings among the children become text nodes, so that data is never markup. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false));
  return node;
}

export const element = (tag, properties = {}, ...children) => fill(Object.assign(document.createElement(tag), properties), children);

export const button = (label, className, onclick) => element("button", { type: "button", className, onclick }, label);

/** One of those in icons.html. */
export const icon = (name) => byId("icons").content.querySelector(`[data-name="${name}"]`).cloneNode(true);

export const iconButton = (name, label, onclick) => Object.assign(button(icon(name), "plain square", onclick), { ariaLabel: label, title: label });

export const failure = (message) => element("p", { className: "failure", role: "alert" }, message);
