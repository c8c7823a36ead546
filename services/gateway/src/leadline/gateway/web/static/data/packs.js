// Metric packs: confirm what Leadline guessed, and the standard metrics exist.
import { badge, badges, checkbox, choice, dotted, field, fields, folded, item, list, notes, problem, section, select, stack } from "../components.js";
import { Dialog } from "../dialog.js";
import { button, element, fill, say, text } from "../dom.js";
import { operate } from "../frame.js";
import { exampleLinks } from "./project.js";
import { review } from "./revision.js";

const described = (metrics) => list(metrics.map((metric) => item({ title: metric.label, about: metric.description })));

class PackForm {
  #roles = {};
  #leaveOut = {};
  #node = stack();
  #status = stack();
  #proposal;
  #asking;

  constructor(pack) {
    this.pack = pack.name;
    this.dialog = new Dialog(pack.label, { wide: true });
    this.dialog.wait(async () => {
      this.#draw(await this.#propose());
      this.#show();
    }, text.guessing);
  }

  #show() {
    this.dialog.show([this.#node, this.#status], { action: text.preview, act: () => this.#review() });
  }

  #propose(leaveOut = {}) {
    return operate("propose_metric_pack", { pack: this.pack, roles: this.#roles, leave_out: leaveOut });
  }

  /** Other roles bring other exclusions, so only the user's choices among those that remain are sent. */
  async #proposeForNewRoles() {
    const proposal = await this.#propose();
    const kept = proposal.exclusions.filter(({ id }) => Object.hasOwn(this.#leaveOut, id));
    this.#leaveOut = Object.fromEntries(kept.map(({ id }) => [id, this.#leaveOut[id]]));
    return kept.length ? this.#propose(this.#leaveOut) : proposal;
  }

  async #update(asking) {
    this.#asking = asking;
    this.#node.ariaBusy = "true";
    const [proposal, error] = await asking.then((reply) => [reply], (failed) => [null, failed]);
    if (this.#asking !== asking) return;
    this.#node.ariaBusy = "false";
    fill(this.#status, error && problem(error));
    if (proposal) this.#draw(proposal);
  }

  #roleField(role, at) {
    const onchange = ({ target }) => {
      // The later roles depend on this one, and are guessed afresh.
      for (const later of this.#proposal.roles.slice(at)) delete this.#roles[later.name];
      this.#roles[role.name] = target.value || null;
      this.#update(this.#proposeForNewRoles());
    };
    const choices = [...role.candidates.map(({ value, label }) => [value, label]), ["", text.no_column]];
    return field(role.label, select(choices, role.value ?? "", { name: `role ${role.name}`, onchange }), role.description);
  }

  #exclusionBox({ id, label, rows, of_rows: all, is_refund: isRefund, applies }) {
    const onchange = ({ target }) => {
      this.#leaveOut[id] = target.checked;
      this.#update(this.#propose(this.#leaveOut));
    };
    const count = say("rows_of", { done: rows, rows: all });
    return choice(checkbox({ name: `exclusion ${id}`, checked: applies, onchange }), label, dotted(count, isRefund && text.counts_as_refund));
  }

  #draw(proposal) {
    const { roles, exclusions, metrics } = (this.#proposal = proposal);
    const focused = document.activeElement.name;
    const missing = metrics.filter((metric) => !metric.available);
    fill(
      this.#node,
      section({ title: text.pack_roles, help: text.pack_roles_help }, fields(roles.map((role, at) => this.#roleField(role, at)))),
      exclusions.length > 0 && section({ title: text.pack_exclusions }, element("div", { className: "choices" }, exclusions.map((each) => this.#exclusionBox(each)))),
      section(
        { title: text.pack_metrics },
        badges(metrics.filter((metric) => metric.available).map((metric) => badge(metric.label, "good"))),
        missing.length > 0 && folded(say("pack_missing", { count: missing.length }), described(missing)),
        notes(proposal.notes),
      ),
    );
    [...this.#node.querySelectorAll("[name]")].find((control) => control.name === focused)?.focus();
  }

  /** What is saved is what is on show, guesses included. */
  async #review() {
    const { roles, exclusions } = await (this.#asking ?? this.#proposal);
    const confirmed = {
      pack: this.pack,
      roles: Object.fromEntries(roles.map(({ name, value }) => [name, value])),
      leave_out: Object.fromEntries(exclusions.map(({ id, applies }) => [id, applies])),
    };
    const made = ({ proposal }) => proposal.metrics.filter((metric) => metric.available);
    await review(this.dialog, "apply_metric_pack", confirmed, {
      action: text.add_metrics,
      back: () => this.#show(),
      below: (revision) => described(made(revision)),
      after: (done) => [element("h3", { className: "done" }, say("metrics_added", { count: made(done).length })), exampleLinks(done.examples)],
    });
  }
}

export async function packsSection() {
  const { packs } = await operate("list_metric_packs");
  const entry = (pack) => item({ title: pack.label, about: pack.description, actions: button(text.set_up, "outlined", () => new PackForm(pack)) });
  return section({ title: text.packs, help: text.packs_help }, list(packs.map(entry)));
}
