// Adds or edits a channel. A stored secret is never shown, and an empty field keeps it.
import { checkbox, choice, field, fields, input, listed, notes, quiet, select, stack } from "../components.js";
import { Dialog } from "../dialog.js";
import { element, fill, say, text } from "../dom.js";
import { current, operate } from "../frame.js";

const KINDS = ["mail", "wecom", "dingtalk", "feishu", "slack", "serverchan", "pushplus", "wxpusher", "wpush", "webhook"];
const URLS = {
  wecom: "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=…",
  dingtalk: "https://oapi.dingtalk.com/robot/send?access_token=…",
  feishu: "https://open.feishu.cn/open-apis/bot/v2/hook/…",
  slack: "https://hooks.slack.com/services/…",
  webhook: "https://example.com/hooks/leadline",
};

const newSecret = () => `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
const typed = (control) => control.value.trim() || null;
const isFixed = (channel) => channel?.may_redirect === false;

const secretInput = (channel, properties) =>
  input({ className: "key", maxLength: 4000, spellcheck: false, required: !channel, ...properties, ...(channel && { placeholder: text.channel_unchanged }) });

// Each of these gives its `node`, and the `values()` of the request.

function mailServer(channel, hasMailServer) {
  const choices = [
    channel?.host && ["kept", channel.host],
    hasMailServer && ["operator", text.mail_operators],
    ["own", channel?.host ? text.mail_another : text.mail_own],
  ].filter(Boolean);
  const host = input({ required: true, placeholder: "smtp.example.com", pattern: "[^\\/@\\s]+" });
  const security = select([["smtp", "STARTTLS"], ["smtps", "SSL/TLS"], ["smtp+plain", text.mail_unencrypted]], "smtp");
  const port = input({ type: "number", min: 1, max: 65535, placeholder: "587" });
  const [user, password] = [input(), input({ type: "password", autocomplete: "new-password" })];
  const sender = input({ type: "email", placeholder: text.mail_sender_hint });
  security.onchange = () => (port.placeholder = { smtp: 587, smtps: 465, "smtp+plain": 25 }[security.value]);
  const parts = { mail_host: host, mail_port: port, mail_security: security, mail_user: user, mail_password: password, mail_sender: sender };
  const own = element("fieldset", { className: "own-server" }, fields(Object.entries(parts).map(([key, control]) => field(text[key], control))));
  const sync = () => (own.hidden = own.disabled = which.value !== "own" || isFixed(channel));
  const which = select(choices, choices[0][0], { onchange: sync, disabled: isFixed(channel) });
  sync();
  return {
    node: [field(text.mail_server, which), own],
    values() {
      if (own.disabled) return which.value === "operator" && channel?.host ? { url: "", sender: "" } : {};
      const login = typed(user) ? `${encodeURIComponent(typed(user))}:${encodeURIComponent(password.value)}@` : "";
      return { url: `${security.value}://${login}${typed(host)}${port.value && `:${port.value}`}`, sender: sender.value };
    },
  };
}

function recipients(kind, channel) {
  const properties = { value: channel?.recipients.join(", ") ?? "", required: kind === "mail", disabled: isFixed(channel) };
  const control = kind === "mail" ? element("textarea", properties) : input({ maxLength: 4000, ...properties });
  const key = { mail: "channel_addresses", wxpusher: "channel_targets" }[kind] ?? "channel_topic";
  return { node: field(text[key], control, text[`${key}_hint`]), values: () => ({ recipients: listed(control.value.replace(/[;；]/g, ",")) }) };
}

function address(kind, channel) {
  const name = kind in URLS ? "url" : "token";
  const control = secretInput(channel, { placeholder: URLS[kind] ?? "", disabled: isFixed(channel) });
  return { node: field(text[`channel_${name}`], control), values: () => ({ [name]: typed(control) }) };
}

function signing(kind, channel) {
  const isOurs = kind === "webhook";
  const control = secretInput(channel?.signed ? channel : null, { required: isOurs && !channel, value: isOurs && !channel ? newSecret() : "" });
  const remove = checkbox({ onchange: () => (control.disabled = remove.checked) });
  const hint = isOurs ? text.channel_webhook_secret_hint : text.channel_secret_hint;
  return {
    node: [field(text.channel_secret, control, hint), !isOurs && Boolean(channel?.signed) && choice(remove, text.channel_stop_signing)],
    values: () => ({ secret: remove.checked ? "" : typed(control) }),
  };
}

function partsOf(kind, channel, hasMailServer) {
  if (kind === "mail") return [recipients(kind, channel), mailServer(channel, hasMailServer)];
  const isSigned = ["dingtalk", "feishu", "webhook"].includes(kind);
  const hasTargets = ["pushplus", "wxpusher", "wpush"].includes(kind);
  return [address(kind, channel), isSigned && signing(kind, channel), hasTargets && recipients(kind, channel)].filter(Boolean);
}

export function editChannel(channel, hasMailServer, onSaved) {
  const dialog = new Dialog(channel ? say("channel_edit", channel) : text.channel_add);
  const name = input({ required: true, value: channel?.name ?? "" });
  const kind = select(KINDS.map((each) => [each, text[`channel_${each}`]]), channel?.kind ?? "mail", { disabled: Boolean(channel), onchange: drawParts });
  const [shared, notices] = [checkbox({ checked: channel?.shared ?? false }), checkbox({ checked: channel?.notices ?? false })];
  const isMine = !channel || channel.owner_id === current.me.user_id;
  const details = stack();
  let parts;

  function drawParts() {
    parts = partsOf(kind.value, channel, hasMailServer);
    const help = !channel && text[`channel_${kind.value}_help`];
    fill(details, help ? element("small", {}, quiet(help)) : null, parts.map((part) => part.node));
  }

  async function save() {
    const values = Object.assign({ name: name.value, shared: shared.checked, ...(isMine && { notices: notices.checked }) }, ...parts.map((part) => part.values()));
    await (channel ? operate("update_channel", { id: channel.id, ...values }) : operate("create_channel", { kind: kind.value, ...values }));
    dialog.close();
    await onSaved();
  }

  drawParts();
  const options = [choice(shared, text.channel_share, text.channel_share_hint), isMine && choice(notices, text.channel_notices, text.channel_notices_hint)];
  dialog.show(
    [
      fields(field(text.channel_name, name), field(text.channel_kind, kind)),
      isFixed(channel) && notes([text.channel_is_fixed], "warning"),
      details,
      element("div", { className: "choices ruled" }, options),
    ],
    { action: text.save, act: save },
  );
}
