// Reports on a schedule.
import { attempt, badge, dotted, field, fields, input, item, pagedList, quiet, section, select, stack, toast, when } from "../components.js";
import { confirmThen, Dialog } from "../dialog.js";
import { button, element, fill, language, say, text } from "../dom.js";
import { current, may, operate } from "../frame.js";
import { channelPicker } from "../channels/picker.js";
import { openSharing } from "../sharing.js";
import { openReport, reportLine } from "./list.js";
import { scheduleFields, scheduleInWords } from "./schedule.js";

const DAY = 86_400_000;

/** Each morning after the plan's period would end. */
function usualCron({ period }) {
  const days = period?.start ? (new Date(period.end) - new Date(period.start)) / DAY + 1 : 0;
  if (days === 1 || /yesterday|昨/.test(period)) return "0 9 * * *";
  if (days >= 365 || /^(last|this) year|^[去今]年$/.test(period)) return "0 9 1 1 *";
  if (days >= 89 || /quarter|^q\d|季/i.test(period)) return "0 9 1 1,4,7,10 *";
  return days >= 28 || /month|月/.test(period) ? "0 9 1 * *" : "0 9 * * MON";
}

/** `given` is a subscription, or says what a new one repeats. With neither, the user describes the report. */
export function editSubscription(given, plan = {}, onSaved = () => toast(text.subscription_saved)) {
  const { id, report_id, template_id } = given;
  const dialog = new Dialog(id ? text.subscription_edit : text.subscription_new);
  dialog.wait(async () => {
    const wish = !(id || report_id || template_id) && input({ required: true, maxLength: 4000, value: text.report_of_week });
    const name = input({ value: given.name ?? "", required: Boolean(id) });
    const schedule = scheduleFields(given.cron ?? usualCron(plan));
    const zone = input({ value: given.time_zone ?? "", placeholder: text.subscription_zone_hint });
    const wait = input({ type: "number", min: 0, max: 168, step: "any", value: given.wait_hours ?? 6, required: true });
    const late = select(["hold", "send"].map((each) => [each, text[`when_late_${each}`]]), given.when_late ?? "hold");
    const channels = await channelPicker(current.project, given.channel_ids);
    const act = async () => {
      const what = id ? { id } : wish ? { description: wish.value } : { report_id, template_id };
      const how = { name: name.value || null, cron: schedule.value(), time_zone: zone.value || null, wait_hours: Number(wait.value), when_late: late.value };
      await operate(id ? "update_subscription" : "create_subscription", { ...what, ...how, channel_ids: channels.value(), language: wish && language === "zh" ? language : null });
      dialog.close();
      await onSaved();
    };
    const timing = fields(schedule.nodes, field(text.subscription_zone, zone), field(text.subscription_wait, wait), field(text.when_late, late));
    dialog.show([wish && field(text.template_wish, wish), field(text.template_name, name), timing, channels.element, quiet(text.subscription_help)], { action: text.save, act });
  });
}

export async function subscriptionList() {
  const [list, status] = [stack(), stack()];
  const show = async () => fill(list, await pagedList((cursor) => operate("list_subscriptions", { cursor }), line, text.no_subscriptions));

  function line(subscription) {
    const { id, enabled, next_run_at: next } = subscription;
    const isMine = subscription.owner_id === current.me.user_id;
    const mayEdit = isMine && may("update_subscription");
    const acting = (label, act) => button(label, "plain", ({ target }) => attempt(target, status, act));
    const remove = () =>
      confirmThen({ title: say("delete_title", subscription), content: element("p", {}, text.subscription_delete_help), action: text.remove }, () => operate("delete_subscription", { id }).then(show));
    const toggle = () => operate("update_subscription", { id, enabled: !enabled, language: null }).then(show);
    return item({
      title: subscription.name,
      marks: [!enabled && badge(text.subscription_paused, "waiting"), !isMine && badge(subscription.owner_id)],
      about: dotted(`${scheduleInWords(subscription.cron)} (${subscription.time_zone})`, next && say("subscription_next", { time: when(next) })),
      actions: [
        mayEdit && acting(text.subscription_run, () => operate("execute_subscription", { id }).then(openReport)),
        mayEdit && button(text.edit, "plain", () => editSubscription(subscription, subscription.plan, show)),
        subscription.right === "owner" && button(text.share, "plain", () => openSharing("subscription", id, show)),
        (mayEdit || (enabled && subscription.right !== "viewer")) && acting(enabled ? text.subscription_pause : text.subscription_resume, toggle),
        (isMine || subscription.right === "owner") && button(text.remove, "plain", remove),
      ],
      more: () => pagedList((cursor) => operate("list_reports", { source_id: id, cursor, limit: 10 }), reportLine, text.subscription_not_run),
    });
  }

  await show();
  const actions = may("create_subscription") && button(text.subscription_new, "primary", () => editSubscription({}, {}, show));
  return section({ title: text.reports_tab_subscriptions, help: text.subscriptions_help, actions }, status, list);
}
