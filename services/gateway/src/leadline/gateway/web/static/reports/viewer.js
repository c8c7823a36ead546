// One report: its progress, and then the report with what can be done with it.
import { dotted, notes, problem, quiet, stack, toast, working } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, byId, element, failure, fill, say, text } from "../dom.js";
import { current, linkTo, may, operate } from "../frame.js";
import { channelPicker } from "../channels/picker.js";
import { deliveryLine } from "../channels/log.js";
import { openSharing } from "../sharing.js";
import { daysOf } from "./list.js";
import { frameOf } from "./showing.js";
import { editSubscription } from "./subscriptions.js";
import { editTemplate } from "./templates.js";

const [QUICKLY, SLOWLY] = [300, 5000];
const FORMATS = { html: "HTML", md: "Markdown", xlsx: "Excel" };

function show(content, ...actions) {
  const back = element("a", { className: "plain", href: linkTo("/reports") }, `← ${text.page_reports}`);
  fill(byId("viewer"), element("header", {}, back, actions), content).hidden = false;
}

const page = (...children) => element("div", { className: "page" }, stack(children));

function removing({ id, title, owner_id: owner }) {
  const act = () => operate("delete_report", { id }).then(() => location.assign(linkTo("/reports")));
  const ask = () => confirmThen({ title: say("delete_title", { name: title }), content: element("p", {}, text.report_delete_help), action: text.remove }, act);
  return (owner === current.me.user_id || may("set_report_rules")) && button(text.remove, "plain", ask);
}

function progress({ status, steps, error }) {
  if (status === "waiting") return [working(text.report_is_waiting), error && notes([error.message], "warning")];
  const done = steps.filter((step) => step.status !== "pending").length;
  if (!steps.length) return working(text.report_planning);
  return [element("progress", { max: steps.length + 1, value: done }), working(say("report_progress", { done, count: steps.length }))];
}

function send(report) {
  const dialog = new Dialog(text.report_send);
  dialog.wait(async () => {
    const [channels, sent] = await Promise.all([channelPicker(current.project), operate("list_deliveries", { about: report.id })]);
    const act = async () => {
      if (!channels.value().length) throw new Error(text.report_choose_channel);
      await operate("send_report", { id: report.id, channel_ids: channels.value() });
      dialog.close();
      toast(text.report_sent);
    };
    const log = sent.items.length > 0 && [element("h4", {}, text.delivery_log), element("div", { className: "list" }, sent.items.map((each) => deliveryLine(each)))];
    dialog.show([quiet(text.report_send_help), channels.element, log], { action: text.send, act });
  });
}

function showFinished(report) {
  const frame = frameOf(report);
  const path = `/v1/projects/${encodeURIComponent(current.project)}/reports/${report.id}/download`;
  const template = { name: report.title, plan: report.plan, language: report.language };
  const mayEdit = may("create_subscription");
  document.title = `${report.title} · Leadline`;
  show(
    frame,
    Object.entries(FORMATS).map(([format, label]) => element("a", { className: "plain", href: `${path}?format=${format}`, title: say("download_as", { format: label }) }, label)),
    button(text.report_print, "plain", () => frame.contentWindow.print()),
    mayEdit && report.owner_id === current.me.user_id && button(text.report_send, "plain", () => send(report)),
    mayEdit && report.owner_id === current.me.user_id && button(text.share, "plain", () => openSharing("report", report.id)),
    mayEdit && button(text.subscribe, "plain", () => editSubscription({ name: report.title, report_id: report.id }, report)),
    mayEdit && button(text.save_as_template, "plain", () => editTemplate({ body: template })),
    removing(report),
  );
}

export async function showReport(id) {
  let shown;
  try {
    for (let info; (info = await operate("get_report_status", { id })).status !== "done"; ) {
      const heading = element("header", {}, element("h2", {}, info.title), quiet(dotted(daysOf(info.period))));
      if (info.status === "failed") return show(page(heading, failure(info.error.message)), removing(info));
      if (shown !== (shown = JSON.stringify(info))) show(page(heading, progress(info)), removing(info));
      await new Promise((resolve) => setTimeout(resolve, info.status === "waiting" ? SLOWLY : QUICKLY));
    }
    showFinished(await operate("get_report", { id }));
  } catch (error) {
    if (!error.details?.rerun) return show(page(problem(error)));
    toast(text.report_rerun);
    operate("rerun_report", { id }).then((own) => showReport(own.id), (refusal) => show(page(problem(refusal))));
  }
}
