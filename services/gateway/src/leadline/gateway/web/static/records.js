// A list of records that their owners edit, share and delete.
import { badge, card, dotted, item, pagedList, problem, quiet, row, section, stack } from "./components.js";
import { confirmThen } from "./dialog.js";
import { button, element, say, text } from "./dom.js";
import { current, may, operate } from "./frame.js";
import { openSharing } from "./sharing.js";

const PAGE = 50;

/** Creates the record, or replaces the version that was read. After a conflict, that is the newest. */
export async function saveRecord(kind, record, body) {
  if (!record.id) return operate(`create_${kind}`, { body });
  return operate(`update_${kind}`, { id: record.id, version: record.version, body }).catch(async (error) => {
    const newest = error.status === 409 && (await operate(`get_${kind}`, { id: record.id }));
    if (!(newest?.version > record.version)) throw error;
    Object.assign(record, newest);
    throw new Error(text.record_conflict);
  });
}

/** `edit` takes a record, which has no `id` if it is new, and what to call with the saved one. The record `linked` comes first, unfolded. */
export async function recordsPanel({ kind, plural, linked, about, marks = () => [], details, edit }) {
  const node = stack();
  const titleOf = ({ body }) => body.title ?? body.name;

  function actions(record) {
    const { id, right } = record;
    const remove = () =>
      confirmThen({ title: say("delete_title", { name: titleOf(record) }), content: quiet(text[`${kind}_delete_help`]), action: text.remove }, () =>
        operate(`delete_${kind}`, { id }).then(() => show(null)),
      );
    const copy = () => edit({ body: record.body }, (saved) => show(saved.id));
    return row(
      right !== "viewer" && [
        button(text.edit, "outlined", () => edit(record, () => show(id))),
        button(text.share, "outlined", () => openSharing(kind, id, () => show(id))),
      ],
      may(`create_${kind}`) && button(text.record_copy, "plain", copy),
      right === "owner" && button(text.remove, "plain", remove),
    );
  }

  const line = (record, open) =>
    item({
      title: titleOf(record),
      marks: [marks(record), record.tags.map((tag) => badge(tag))],
      about: dotted(about(record), record.owner_id !== current.me.user_id && say("share_owner", { name: record.owner_id })),
      // One that no longer runs must still be open to change.
      more: async () => [await details(record).catch(problem), actions(record)],
      open,
    });

  async function show(wanted) {
    const read = (cursor) => operate(`list_${plural}`, { limit: PAGE, cursor });
    const [first, opened] = await Promise.all([read(null), wanted && operate(`get_${kind}`, { id: wanted }).catch(() => null)]);
    const add = may(`create_${kind}`) && button(text[`${kind}_new`], "primary", () => edit({}, (saved) => show(saved.id)));
    const others = (page) => ({ ...page, items: page.items.filter(({ id }) => id !== wanted) });
    const start = { ...first, items: [...(opened ? [opened] : []), ...others(first).items] };
    const empty = card(element("h3", {}, text[`${kind}_none`]), quiet(text[`${kind}_none_help`]), add);
    empty.classList.add("empty");
    const records = await pagedList((cursor) => (cursor === null ? start : read(cursor).then(others)), (record) => line(record, record === opened));
    const gone = wanted && !opened ? [problem(new Error(text.share_gone))] : [];
    node.replaceChildren(...gone, start.items.length ? section({ title: text[`${kind}_all`], actions: add }, records) : empty);
  }

  await show(linked);
  return node;
}
