// What every page has: the user, the project, the navigation, and the operations that the two allow.
import { call, everyPage, messageOf } from "./api.js";
import { toast } from "./components.js";
import { byId, fill, language, setup } from "./dom.js";

export const current = { me: null, project: null, projectName: null };

export const linkTo = (path, more = {}) => `${path}?${new URLSearchParams({ project: current.project ?? "", ...more })}`;

export const may = (operation) => setup.operations[operation]?.roles.includes(current.me.roles[current.project] ?? null) ?? false;

/** Calls an operation by its name. The project and the language are the page's, unless given. */
export function operate(operation, given = {}) {
  const { method, path, takes } = setup.operations[operation];
  const usual = { project_id: current.project, language };
  const fields = { ...Object.fromEntries(takes.map((name) => [name, usual[name]])), ...given };
  const address = path.replace(/{(\w+)}/g, (_, name) => {
    const value = fields[name];
    delete fields[name];
    return encodeURIComponent(value);
  });
  if (method !== "GET" && method !== "DELETE") return call(method, address, fields);
  return call(method, `${address}?${new URLSearchParams(Object.entries(fields).filter(([, value]) => value != null))}`);
}

/** Settles on a project: the wanted one, or else the one last used, or else the first. */
export async function enter(wanted = new URLSearchParams(location.search).get("project")) {
  const [me, projects] = await Promise.all([call("GET", "/v1/me"), everyPage("/v1/projects")]);
  const known = (id) => projects.find((item) => item.project_id === id);
  const chosen = known(wanted) ?? known(localStorage.project) ?? projects[0];
  Object.assign(current, { me, project: chosen?.project_id ?? null, projectName: chosen?.name ?? null });
  if (chosen) localStorage.project = current.project;
  byId("projects").hidden = !chosen;
  fill(byId("project"), projects.map((item) => new Option(item.name, item.project_id, false, item === chosen)));
  for (const link of document.querySelectorAll(".pages a")) link.href = linkTo(link.pathname);
  return current;
}

byId("project").onchange = ({ target }) => {
  const project = target.value;
  // The user may yet choose to stay, for an unsaved edit.
  target.value = current.project;
  const scenario = new URLSearchParams(location.search).get("scenario");
  location.assign(linkTo(location.pathname, { project, ...(scenario && { scenario }) }) + location.hash);
};
byId("menu").onclick = ({ target }) => (target.ariaExpanded = String(target.ariaExpanded !== "true"));
byId("sign-out").onclick = () => call("POST", "/signout").then(() => location.assign("/"), (error) => toast(messageOf(error)));
byId("language").onclick = () => {
  document.cookie = `leadline_language=${language === "zh" ? "en" : "zh"}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
};
