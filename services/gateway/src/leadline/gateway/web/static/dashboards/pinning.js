// The dialog that pins results to a dashboard, from chat and from a report.
import { checkbox, choice, field, fields, input, select } from "../components.js";
import { Dialog } from "../dialog.js";
import { element, language, say, text } from "../dom.js";
import { linkTo, operate } from "../frame.js";

const titleOf = (part) => part.translations[language] ?? part.title;
const SHOWN_AS = { arc: "pie", area: "area", bar: "bar", line: "line" };

/** Each of `tiles` has a `label`, and the `query` and the `show` of a tile. `period` is what a new dashboard starts with. */
function pin(tiles, period = null) {
  const dialog = new Dialog(text.dash_pin_title);
  dialog.wait(async () => {
    const records = (await operate("list_dashboards", { limit: 200 })).items.filter(({ right }) => right !== "viewer");
    const places = records.flatMap(({ id, body }) => body.tabs.map((tab) => [`${id} ${tab.id}`, body.tabs.length > 1 ? `${titleOf(body)} › ${titleOf(tab)}` : titleOf(body)]));
    const place = select([...places, ["", text.dash_pin_new]], localStorage.pinnedTo);
    const name = input({ required: true });
    const named = field(text.dash_pin_name, name);
    place.onchange = () => (named.hidden = name.disabled = place.value !== "");
    place.onchange();
    const boxes = tiles.map(() => checkbox({ checked: tiles.length === 1 }));
    const follows = checkbox({ checked: Boolean(period) });
    const act = async () => {
      if (!boxes.some(({ checked }) => checked)) throw new Error(text.dash_pin_choose);
      if (!place.value) {
        const { id, body } = await operate("create_dashboard", { body: { title: name.value, controls: { period: period ?? (follows.checked ? tiles[0].query.period : null) } } });
        place.add(new Option(body.title, `${id} ${body.tabs[0].id}`, false, true));
        place.onchange();
      }
      const [id, tab] = (localStorage.pinnedTo = place.value).split(" ");
      for (const [at, { query, show }] of tiles.entries()) {
        if (boxes[at].checked) await operate("add_tile", { id, tab_id: tab, query, show, follows_period: follows.checked });
        // If a later one fails, trying again does not pin this one twice.
        if (tiles.length > 1) boxes[at].checked = false;
      }
      dialog.isEdited = false;
      dialog.show([element("p", { className: "done", role: "status" }, say("dash_pinned", { title: place.selectedOptions[0].text })), element("a", { href: linkTo("/dashboards", { id, tab }) }, text.dash_open)]);
    };
    const choices = tiles.length > 1 && element("div", { className: "choices" }, tiles.map(({ label }, at) => choice(boxes[at], label)));
    dialog.show([choices, fields(field(text.dash_pin_to, place), named), choice(follows, text.dash_follows, text.dash_follows_hint)], { action: text.dash_pin, act });
  });
}

export const pinResult = ({ query, chart, findings }) => pin([{ query, show: findings.length ? null : SHOWN_AS[(chart?.layer?.[0] ?? chart)?.mark.type] }]);

/** Its figures, and the query behind each section. Those of a section that tells of causes are many, and none is its figure. */
export function pinFromReport({ cards, sections, results, plan }) {
  const queryOf = (source) => results[source - 1]?.query;
  const figures = cards.map(({ label, metric, source }) => ({ label, show: "kpi", query: queryOf(source) && { ...queryOf(source), metrics: [metric] } }));
  const parts = sections.filter(({ kind }) => kind !== "cause").map(({ kind, title, sources }) => ({ label: kind === "trend" ? say("dash_over_time", { title }) : title, query: queryOf(sources[0]) }));
  pin([...figures, ...parts].filter(({ query }) => query), plan.period);
}
