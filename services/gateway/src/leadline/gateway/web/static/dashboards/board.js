// One dashboard on the page: its record, the open tab, the controls as this viewer has set them, and the tiles' data.
import { messageOf } from "../api.js";
import { problem, quiet, row, stack, toast, working } from "../components.js";
import { button, byId, element, fill, icon, language, text } from "../dom.js";
import { linkTo, may, operate } from "../frame.js";
import { controlsBar, controlsIn, inAddress } from "./controls.js";
import { TileView } from "./tile.js";

/** What is slower than this is asked for by itself, so that it holds up nothing else. */
const WAIT_SECONDS = 0.4;

export const titleOf = (part) => part.translations[language] ?? part.title;

export class Board {
  record;
  /** Null for the saved ones. */
  controls;
  isArranging = false;
  /** Of the fields that are filtered by. */
  labels;
  /** Those that every tile has, which are shown once. */
  notes = [];
  views = new Map();
  grid = element("div", { className: "tiles" });
  #heading = element("header", { className: "board-heading" });
  #tabs = element("div", { className: "board-tabs" });
  #bar = element("div", { className: "controls" });
  #status = stack(working());
  #saving = Promise.resolve();
  #latest;

  /** `entered` settles when the user is known. The data need not wait for that, if the address names the project. */
  constructor(wanted, entered) {
    Object.assign(this, { id: wanted.get("id"), project: wanted.get("project"), tabId: wanted.get("tab"), controls: controlsIn(wanted), entered });
    fill(byId("content"), this.#heading, this.#tabs, this.#bar, this.#status, this.grid).classList.add("board");
  }

  get tab() {
    return this.record.body.tabs.find(({ id }) => id === this.tabId);
  }

  get mayEdit() {
    return this.record.right !== "viewer";
  }

  /** Loads a module when it is first needed, since the first drawing needs none of them. */
  later = (module, name, ...given) => import(`./${module}.js`).then((found) => found[name](this, ...given)).catch((error) => toast(messageOf(error)));

  async load({ fresh = false } = {}) {
    const mine = (this.#latest = {});
    this.grid.ariaBusy = "true";
    try {
      this.project ||= (await this.entered).project;
      const asked = { project_id: this.project, id: this.id, controls: this.controls };
      const [data] = await Promise.all([operate("run_dashboard", { ...asked, tab_id: this.tabId, wait_seconds: WAIT_SECONDS }), this.entered, this.#saving]);
      if (mine !== this.#latest) return;
      if (!(this.record?.version > data.dashboard.version)) this.record = data.dashboard;
      [this.tabId, this.labels] = [data.tab_id, data.labels];
      this.#draw(data.tiles);
      const alone = async ({ id }) => {
        const tile = await operate("run_dashboard", { ...asked, tile_id: id, fresh }).then(({ tiles }) => tiles[0], (error) => ({ ...this.views.get(id)?.data, result: null, error: { message: messageOf(error) } }));
        if (mine === this.#latest) this.views.get(id)?.show(tile.is_pending && !tile.error ? { ...tile, error: { message: text.dash_too_slow } } : tile);
      };
      await Promise.all(data.tiles.filter((tile) => fresh || tile.is_pending).map(alone));
    } catch (error) {
      if (mine !== this.#latest) return;
      if (error.status === 404 && this.tabId) return this.open(null);
      const reset = this.controls && button(text.dash_reset, "outlined", () => this.setControls(null));
      fill(this.#status, problem(error), row(button(text.try_again, "outlined", () => this.load()), reset, element("a", { href: linkTo("/dashboards") }, text.dash_all)));
      fill(this.grid);
    }
    if (mine === this.#latest) this.grid.ariaBusy = "false";
  }

  open(tabId) {
    this.tabId = tabId;
    return this.load();
  }

  setControls(controls) {
    this.controls = controls;
    return this.load();
  }

  /** One change at a time, each to the version that the one before made. After a conflict, the newest is shown. */
  change(operation, fields) {
    const saved = this.#saving.then(async () => {
      const version = operation.startsWith("add_") ? {} : { version: this.record.version };
      this.record = await operate(operation, { id: this.id, ...version, ...fields });
    });
    this.#saving = saved.catch(() => {});
    return saved.catch((error) => {
      if (error.status !== 409) throw error;
      this.load();
      throw new Error(text.dash_conflict);
    });
  }

  #draw(tiles) {
    const focused = document.activeElement.dataset?.key;
    document.title = `${titleOf(this.record.body)} · Leadline`;
    history.replaceState(null, "", linkTo("/dashboards", { id: this.id, tab: this.tabId, ...inAddress(this.controls) }));
    const [first, ...rest] = tiles.map(({ result }) => result?.notes ?? []);
    this.notes = rest.length ? first.filter((note) => rest.every((each) => each.includes(note))) : [];
    fill(this.#status, this.notes.length > 0 && quiet(this.notes.join(" ")));
    this.#drawHeading();
    this.#drawTabs();
    const known = this.tab.tiles.map((tile) => [tile, tiles.find(({ id }) => id === tile.id)]).filter(([, data]) => data);
    fill(this.#bar, controlsBar(this, known.map(([tile, data]) => !tile.query.period && data.result?.understood.period).find(Boolean)));
    this.views = new Map(known.map(([tile, data]) => [tile.id, new TileView(this, tile, data)]));
    const add = this.mayEdit && button(text.dash_add_tile, "primary", () => this.later("forms", "editTile"));
    const empty = element("div", { className: "card stack empty" }, element("h3", {}, text.dash_no_tiles), this.mayEdit && quiet(text.dash_no_tiles_help), add);
    fill(this.grid, known.length ? [...this.views.values()].map(({ node }) => node) : empty).classList.toggle("arranging", this.isArranging);
    if (focused) byId("content").querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  }

  #drawHeading() {
    const action = (key, act, className = "plain", picture) => keyed(key, button([picture && icon(picture), text[key]], className, act));
    const arrange = action("dash_arrange", async () => {
      this.arranging = await import("./arranging.js");
      this.isArranging = this.grid.classList.toggle("arranging");
      arrange.ariaPressed = String(this.isArranging);
      if (this.isArranging) toast(text.dash_arrange_help);
    });
    arrange.ariaPressed = String(this.isArranging);
    const back = element("a", { className: "plain", href: linkTo("/dashboards") }, `← ${text.page_dashboards}`);
    const actions = row(
      action("dash_refresh", () => this.load({ fresh: true })),
      may("subscribe_to_dashboard") && action("subscribe", () => this.later("managing", "subscribe")),
      may("duplicate_dashboard") && action("dash_duplicate", () => this.later("managing", "duplicate")),
      this.mayEdit && [
        action("dash_share", () => this.later("managing", "share")),
        action("dash_settings", () => this.later("managing", "editSettings")),
        arrange,
        action("dash_add_tile", () => this.later("forms", "editTile"), "primary", "plus"),
      ],
    );
    fill(this.#heading, element("div", {}, back, element("h2", {}, titleOf(this.record.body))), actions);
  }

  #drawTabs() {
    const link = (tab) => {
      const onclick = (event) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        this.open(tab.id);
      };
      const href = linkTo("/dashboards", { id: this.id, tab: tab.id, ...inAddress(this.controls) });
      return keyed(`tab ${tab.id}`, element("a", { href, onclick, ariaCurrent: tab.id === this.tabId ? "page" : null }, titleOf(tab)));
    };
    const tabs = element("nav", { className: "tabs", ariaLabel: text.dash_tabs }, this.record.body.tabs.map(link));
    const edit = (key, tab) => keyed(key, button(text[key], "plain", () => this.later("managing", "editTab", tab)));
    fill(this.#tabs, tabs, this.mayEdit && [edit("dash_edit_tab", this.tab), edit("dash_add_tab")]);
  }
}

/** So that it has the focus again after the page is redrawn. */
export function keyed(key, node) {
  node.dataset.key = key;
  return node;
}
