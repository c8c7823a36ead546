export const language = document.documentElement.lang.slice(0, 2);
export const text = JSON.parse(document.getElementById("text").textContent);

export const byId = (id) => document.getElementById(id);

/** Strings among the children become text nodes, so that data is never markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child !== null && child !== undefined && child !== false));
  return node;
}

export const button = (label, className, onclick) => element("button", { type: "button", className, onclick }, label);

export const failure = (message) => element("p", { className: "failure", role: "alert" }, message);
