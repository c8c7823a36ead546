// Chooses the channels that a report or an alert goes to.
import { checkbox, choice, dotted, quiet } from "../components.js";
import { element, fill, say, text } from "../dom.js";
import { current, linkTo, operate } from "../frame.js";

export async function readChannels(projectId) {
  // A project has no more channels than fit on one page.
  const page = await operate("list_channels", { project_id: projectId, limit: 500 });
  return { items: page.items.reverse(), hasMailServer: page.has_mail_server };
}

export const destinationOf = ({ recipients, host }) => recipients.join(", ") || host;

export async function channelPicker(projectId, chosenIds = []) {
  const boxes = element("div", { className: "choices" });
  const value = () => [...boxes.querySelectorAll("input:checked")].map((box) => box.value);
  let shown;

  function draw(channels, chosen) {
    const line = (id, name, about) => choice(checkbox({ value: id, checked: chosen.includes(id) }), name, about);
    // One that is gone stays in view, so that nothing is dropped without the user's word.
    const gone = chosen.filter((id) => !channels.some((channel) => channel.id === id));
    shown = JSON.stringify(channels);
    fill(
      boxes,
      channels.map((channel) => line(channel.id, channel.name, dotted(text[`channel_${channel.kind}`], destinationOf(channel)))),
      gone.map((id) => line(id, text.channel_gone, text.channel_gone_hint)),
      channels.length === 0 && quiet(text.no_channels),
    );
  }

  // A channel is added in another tab, so that the form around this one is kept.
  async function onReturn() {
    if (!boxes.isConnected) return removeEventListener("focus", onReturn);
    const found = await readChannels(projectId).catch(() => null);
    if (found && JSON.stringify(found.items) !== shown) draw(found.items, value());
  }

  draw((await readChannels(projectId)).items, chosenIds);
  const href = `${linkTo("/channels", { project: projectId })}#add`;
  const add = element("a", { href, target: "_blank", onclick: () => addEventListener("focus", onReturn) }, text.channel_add);
  const node = element("fieldset", { className: "field" }, element("legend", {}, text.channels_to_send_to), boxes, element("small", {}, add), element("small", { className: "quiet" }, say("channels_whose_data", current.me)));
  boxes.style.marginBlock = "6px 4px";
  return { element: node, value };
}
