// Asking for a report, and the reports so far.
import { attempt, badge, card, dotted, form, input, pagedList, quiet, section, stack, submit, when } from "../components.js";
import { button, element, language, text } from "../dom.js";
import { linkTo, operate } from "../frame.js";

const TONES = { queued: "waiting", waiting: "waiting", running: "waiting", failed: "bad" };

export const openReport = ({ id }) => location.assign(linkTo("/reports", { id }));

export const daysOf = (period) => period && (period.start === period.end ? period.start : `${period.start} – ${period.end}`);

export function reportLine(report) {
  const marks = [report.source !== "manual" && badge(text[`report_from_${report.source}`]), report.status !== "done" && badge(text[`report_${report.status}`], TONES[report.status])];
  const gist = report.error?.message ?? report.summary[0];
  const title = element("div", { className: "item-title" }, element("b", {}, report.title), marks);
  const link = element("a", { className: "item-text", href: linkTo("/reports", { id: report.id }) }, title, quiet(dotted(daysOf(report.period), when(report.created_at))), gist && element("p", {}, gist));
  return element("div", { className: "item" }, link);
}

function asking() {
  const wish = input({ required: true, maxLength: 4000, placeholder: text.report_wish, ariaLabel: text.report_wish });
  const status = stack();
  // A request in Chinese is answered in Chinese, whatever the page's language.
  const start = (description) => operate("start_report", { description, language: language === "zh" ? language : null }).then(openReport);
  const usual = ["day", "week", "month"].map((unit) => {
    const node = button(text[`report_of_${unit}`], "suggestion", () => attempt(node, status, () => start(text[`report_of_${unit}`])));
    return node;
  });
  const line = element("div", { className: "row wish" }, wish, submit(text.report_write));
  return card(form((trigger) => attempt(trigger, status, () => start(wish.value)), line, element("div", { className: "suggestions" }, usual), status));
}

export const reportList = async () => [
  asking(),
  section({ title: text.reports_so_far }, await pagedList((cursor) => operate("list_reports", { cursor }), reportLine, text.no_reports)),
];
