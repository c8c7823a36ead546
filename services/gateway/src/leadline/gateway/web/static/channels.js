import { attempt, badge, dotted, item, list, problem, quiet, section, showWhenReady, stack, toast } from "./components.js";
import { confirmThen } from "./dialog.js";
import { button, byId, element, failure, fill, say, text } from "./dom.js";
import { current, enter, linkTo, may, operate } from "./frame.js";
import { editChannel } from "./channels/form.js";
import { deliveryLog } from "./channels/log.js";
import { destinationOf, readChannels } from "./channels/picker.js";

const [channels, log] = [stack(), deliveryLog()];
let hasMailServer;

function line(channel) {
  const outcome = element("div", { className: "item-body stack" });
  const test = button(text.channel_test, "plain", () =>
    attempt(test, outcome, async () => {
      const { status, error } = await operate("test_channel", { id: channel.id });
      if (status === "failed") fill(outcome, failure(error));
      else toast(say(status === "sent" ? "channel_test_sent" : "channel_test_waiting", channel));
      await log.refresh();
    }),
  );
  const remove = () =>
    confirmThen({ title: say("delete_title", channel), content: element("p", {}, text.channel_delete_help), action: text.remove }, () =>
      operate("delete_channel", { id: channel.id }).then(show),
    );
  const edit = () => editChannel(channel, hasMailServer, show);
  const isMine = channel.owner_id === current.me.user_id;
  const node = item({
    title: channel.name,
    marks: [badge(text[`channel_${channel.kind}`]), channel.shared && badge(text.channel_is_shared, "good"), isMine && channel.notices && badge(text.channel_has_notices)],
    about: dotted(destinationOf(channel), !isMine && say("channel_owner", channel)),
    actions: [may("test_channel") && test, channel.may_edit && [button(text.edit, "plain", edit), button(text.remove, "plain", remove)]],
  });
  node.append(outcome);
  return node;
}

async function show() {
  const found = await readChannels(current.project);
  hasMailServer = found.hasMailServer;
  fill(channels, list(found.items.map(line), may("create_channel") ? text.no_channels : text.no_channels_for_viewer));
  await log.offer(found.items);
}

async function start() {
  await enter();
  if (!current.project) return fill(byId("content"), quiet(text.no_data_ask));
  const wantsToAdd = location.hash === "#add" && may("create_channel");
  history.replaceState(null, "", linkTo(location.pathname));
  const add = () => editChannel(null, hasMailServer, show);
  await showWhenReady(byId("content"), async () => {
    await show();
    if (wantsToAdd) add();
    const actions = may("create_channel") && button(text.channel_add, "primary", add);
    return [section({ title: current.projectName, actions }, channels), log.element];
  });
}

start().catch((error) => fill(byId("content"), problem(error)));
