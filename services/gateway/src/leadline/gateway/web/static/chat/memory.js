// What Leadline remembers of the user, and of the open conversation.
import { nullOn } from "../api.js";
import { attempt, badge, dotted, item, list, quiet, section, stack, when } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, say, text } from "../dom.js";
import { operate } from "../frame.js";

export function showMemory(session) {
  const dialog = new Dialog(text.memory_title);
  const status = stack();

  function entry({ fact_id: id, fact_type: type, value, understood, project_id: project, scope, expires_at: expiry }) {
    const forget = button(text.remove, "plain", () => attempt(forget, status, () => operate("forget_fact", { fact_id: id }).then(show)));
    const where = scope === "project" ? say("memory_in_project", { project }) : scope === "all_projects" && text.memory_everywhere;
    const about = dotted(understood && say("memory_applied", { understood }), where, expiry && say("memory_until", { time: when(expiry) }));
    return item({ title: value, marks: badge(text[`fact_${type}`]), about: about || null, actions: forget });
  }

  function forgetAll() {
    const question = { title: text.forget_all_title, content: quiet(text.forget_all_help), action: text.forget_all };
    confirmThen(question, () => operate("forget_everything", { project_id: null }).then(show));
  }

  async function show() {
    const [{ facts }, context] = await Promise.all([
      operate("recall_memory", { project_id: null }),
      session && operate("get_context", { session_id: session }).catch(nullOn(404)),
    ]);
    const actions = facts.length > 1 && button(text.forget_all, "plain", forgetAll);
    dialog.show([
      quiet(text.memory_help),
      context?.facts.length > 0 && section({ title: text.memory_of_conversation }, list(context.facts.map(entry))),
      section({ title: text.memory_of_user, actions }, list(facts.map(entry), text.no_memory)),
      status,
    ]);
  }

  return dialog.wait(show);
}
