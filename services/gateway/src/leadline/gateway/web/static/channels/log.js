// What was sent, and what became of it.
import { attempt, badge, dotted, item, pagedList, problem, row, section, select, stack, when } from "../components.js";
import { button, element, fill, say, text } from "../dom.js";
import { may, operate } from "../frame.js";

const TONES = { sent: "good", pending: "waiting", failed: "bad" };
const PAGE = 25;
const POLL_MILLISECONDS = 2000;

export function deliveryLine(delivery, retry) {
  const error = delivery.status !== "sent" && delivery.error;
  const next = error && delivery.next_attempt_at && say("delivery_next", { time: when(delivery.next_attempt_at) });
  const attempts = delivery.attempts > 1 && say("delivery_attempts", { count: delivery.attempts });
  return item({
    title: delivery.title,
    marks: badge(text[`delivery_${delivery.status}`], TONES[delivery.status]),
    about: [
      dotted(delivery.channel_name, when(delivery.sent_at ?? delivery.created_at), attempts, next),
      error && element("span", { className: "delivery-error" }, error),
    ],
    actions: error && retry,
  });
}

export function deliveryLog() {
  const [entries, status] = [stack(), stack()];
  const channel = select([], "", { ariaLabel: text.delivery_channel, onchange: refresh });
  const states = Object.keys(TONES).map((name) => [name, text[`delivery_${name}`]]);
  const state = select([["", text.delivery_any_state], ...states], "", { ariaLabel: text.delivery_state, onchange: refresh });
  const read = (cursor) => operate("list_deliveries", { channel_id: channel.value || null, status: state.value || null, limit: PAGE, cursor });
  let latest, shown, timer;

  function line(delivery) {
    const retry = button(text.delivery_retry, "plain", () => attempt(retry, status, () => operate("retry_delivery", { id: delivery.id }).then(refresh)));
    return deliveryLine(delivery, delivery.can_retry && may("retry_delivery") && retry);
  }

  /** Follows the newest page while something on it waits, unless the user has gone on to older ones. */
  async function refresh() {
    clearTimeout(timer);
    const mine = (latest = read(null));
    try {
      const first = await mine;
      const drawn = await pagedList((cursor) => (cursor === null ? first : read(cursor)), line, text.no_deliveries);
      if (mine !== latest) return;
      if (JSON.stringify(first) !== shown) fill(entries, drawn);
      shown = JSON.stringify(first);
      const follow = () => entries.querySelectorAll(".item").length <= PAGE && refresh();
      if (first.items.some((delivery) => delivery.status === "pending")) timer = setTimeout(follow, POLL_MILLISECONDS);
    } catch (error) {
      shown = null;
      fill(entries, problem(error));
    }
  }

  function offer(channels) {
    const chosen = channel.value;
    fill(channel, new Option(text.delivery_any_channel, ""), channels.map(({ id, name }) => new Option(name, id, false, id === chosen)));
    return refresh();
  }

  const filters = Object.assign(row(channel, state), { className: "row log-filters" });
  return { element: section({ title: text.delivery_log, help: text.delivery_log_help, actions: filters }, status, entries), refresh, offer };
}
