import { dotted, item, list, problem, section, showTabs } from "./components.js";
import { byId, element, fill, text } from "./dom.js";
import { enter, linkTo, may } from "./frame.js";
import { auditPanel } from "./settings/audit.js";
import { keysPanel } from "./settings/keys.js";
import { membersPanel } from "./settings/members.js";
import { modelsPanel } from "./settings/models.js";
import { profilePanel } from "./settings/profile.js";
import { usagePanel } from "./settings/usage.js";
import { usersPanel } from "./settings/users.js";

function integrationsPanel() {
  const line = (page) => item({ title: element("a", { href: linkTo(`/${page}`) }, text[`page_${page}`]), about: text[`${page}_help`] });
  return section({ title: text.settings_integrations }, list([may("list_channels") && line("channels"), line("connections")]));
}

/** Each with the operation that a user must be allowed in order to see it. */
const PANELS = {
  profile: ["get_account", profilePanel],
  keys: ["list_api_keys", keysPanel],
  members: ["list_members", membersPanel],
  users: ["list_users", usersPanel],
  models: ["list_model_endpoints", modelsPanel],
  usage: ["list_token_usage", usagePanel],
  audit: ["list_audit", auditPanel],
  integrations: ["whoami", integrationsPanel],
};

async function start() {
  const { me } = await enter();
  byId("summary").textContent = dotted(me.user_id, me.is_admin && text.administrator);
  const allowed = Object.entries(PANELS).filter(([, [operation]]) => may(operation));
  showTabs(byId("tabs"), byId("panel"), Object.fromEntries(allowed.map(([name, [, panel]]) => [name, panel])), (name) => text[`settings_${name}`]);
}

start().catch((error) => fill(byId("panel"), problem(error)));
