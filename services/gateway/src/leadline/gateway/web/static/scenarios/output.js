// A scenario's answer, laid out for its type, with the passages that it cites.
import { attempt, badge, badges, dotted, facts, folded, grid, notes, quiet, row, stack } from "../components.js";
import { markdown } from "../chat/markdown.js";
import { button, element, say, text } from "../dom.js";

const TONES = { low: "good", medium: "waiting", high: "bad", approve: "good", review: "waiting", reject: "bad" };
const MARK = /[[【](\d{1,6}(?: *[,，、] *\d{1,6})*)[\]】]/;

const level = (label, value) => badge(say(label, { level: text[`level_${value}`] }), TONES[value]);
const part = (title, items, show) => items.length > 0 && element("section", { className: "stack" }, element("h3", {}, title), show(items));
const plainList = (title, items) => part(title, items, () => notes(items, "bare"));

class Layout {
  #passages = new Map();

  constructor(references) {
    const passage = ({ citation, source, page, heading, content }) => {
      const label = dotted(`[${citation}] ${source}`, page && say("document_page", { page }), heading.split(" > ").at(-1));
      this.#passages.set(citation, folded(label, element("p", { className: "passage" }, content)));
      return this.#passages.get(citation);
    };
    const [cited, others] = [true, false].map((wanted) => references.filter((each) => each.cited === wanted).map(passage));
    this.sources = [part(text.passages_cited, cited, () => element("div", { className: "sources" }, cited)), others.length > 0 && folded(say("passages_other", { count: others.length }), others)];
  }

  /** Each opens its passage. */
  cite(numbers) {
    const open = (passage) => {
      for (let node = passage; node; node = node.parentElement.closest("details")) node.open = true;
      passage.firstChild.focus();
    };
    const mark = (number) => Object.assign(button(String(number), "citation", () => open(this.#passages.get(number))), { ariaLabel: say("passage_number", { number }) });
    return [...new Set(numbers)].map((number) => (this.#passages.has(number) ? mark(number) : `[${number}]`));
  }

  #linked(words) {
    return words.split(MARK).map((piece, at) => (at % 2 ? this.cite(piece.match(/\d+/g).map(Number)) : piece));
  }

  line(words, citations = []) {
    return element("p", {}, this.#linked(words), this.cite(citations.filter((number) => !words.includes(`[${number}]`))));
  }

  prose(words) {
    const node = element("div", { className: "answer" }, markdown(words));
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const each of texts) each.replaceWith(...this.#linked(each.data).flat());
    return node;
  }

  issues(issues) {
    const issue = ({ title, severity, quote, problem, suggestion, citations }) =>
      element(
        "li",
        { className: `issue ${TONES[severity]}` },
        row(element("b", {}, title), badge(text[`level_${severity}`], TONES[severity])),
        quote !== "" && element("blockquote", {}, quote),
        this.line(problem, citations),
        suggestion !== "" && element("p", {}, element("b", {}, text.output_suggestion), this.#linked(suggestion)),
      );
    return issues.length ? part(text.output_issues, issues, () => element("ol", { className: "issues" }, issues.map(issue))) : quiet(text.output_no_issues);
  }

  actions(actions) {
    const columns = ["task", "owner", "priority", "due"].map((key) => ({ label: text[`action_${key}`], className: key }));
    const cells = ({ task, owner, priority, due }) => [this.#linked(task), owner, badge(text[`level_${priority}`], TONES[priority]), due];
    return part(text.output_actions, actions, () => grid(text.output_actions, columns, actions.map(cells)));
  }

  /** Of a schema of the user's own. */
  value(value, key = "") {
    if (key === "citations" && Array.isArray(value)) return element("p", {}, this.cite(value.map(Number)));
    if (Array.isArray(value)) return notes(value.map((each) => this.value(each)), "bare");
    if (value && typeof value === "object") return facts(Object.entries(value).map(([name, each]) => [name.replaceAll("_", " "), this.value(each, name)]));
    return this.line(typeof value === "boolean" ? text[value ? "yes" : "no"] : String(value ?? "–"));
  }
}

function draft(reply) {
  const status = stack();
  const copy = button(text.output_copy, "outlined", () => attempt(copy, status, () => navigator.clipboard.writeText(reply).then(() => status.append(quiet(text.output_copied)))));
  return element("section", { className: "stack" }, element("h3", {}, text.output_reply), element("p", { className: "passage" }, reply), Boolean(navigator.clipboard) && row(copy, status));
}

const LAYOUTS = {
  general_answer: (output, as) => [as.prose(output.answer), output.citations.length > 0 && plainList(text.output_missing, output.missing)],
  document_review_report: (output, as) => [
    badges(level("output_risk", output.risk_level)),
    as.prose(output.summary),
    as.issues(output.issues),
    plainList(text.output_missing_clauses, output.missing_clauses),
    plainList(text.output_missing, output.missing),
  ],
  ticket_response: (output, as) => [
    badges(badge(output.category), level("output_priority", output.priority), output.escalate && badge(text.output_escalate, "bad")),
    as.line(output.summary, output.citations),
    draft(output.reply),
    as.actions(output.actions),
    plainList(text.output_missing, output.missing),
  ],
  quality_report: (output, as) => [
    badges(level("output_risk", output.risk_level)),
    as.prose(output.summary),
    plainList(text.output_observations, output.observations.map((each) => as.line(each.text, each.citations))),
    plainList(text.output_causes, output.causes.map((each) => row(as.line(each.text, each.citations), badge(say("output_likelihood", { level: text[`level_${each.likelihood}`] }))))),
    as.actions(output.actions),
    plainList(text.output_missing, output.missing),
  ],
  risk_audit_report: (output, as) => [
    badges(badge(text[`decision_${output.decision}`], TONES[output.decision]), level("output_risk", output.risk_level)),
    as.prose(output.summary),
    as.issues(output.issues),
    as.actions(output.actions),
    plainList(text.output_missing, output.missing),
  ],
};

export function outputOf({ structured_output: output, output_type: type, references, notes: remarks, model_name: model, status, raw_output: raw }) {
  const as = new Layout(references);
  const isQuoted = !model && status === "success";
  // With no model the answer is the passages, which are shown whole below.
  if (isQuoted) as.sources[0].querySelectorAll("details").forEach((passage) => (passage.open = true));
  const body =
    status === "error"
      ? raw !== "" && element("section", { className: "stack" }, element("h3", {}, text.raw_output), element("p", { className: "passage" }, raw))
      : isQuoted
        ? element("p", {}, output.answer.split("\n")[0])
        : (LAYOUTS[type] ?? ((own) => as.value(own)))(output, as);
  return stack(body, as.sources, notes(remarks));
}
