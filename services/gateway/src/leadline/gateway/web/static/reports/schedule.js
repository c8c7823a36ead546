// A cron schedule, as a form and in words.
import { field, input, select } from "../components.js";
import { language, say, text } from "../dom.js";

const WEEKDAYS = ["MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"];
const SIMPLE = /^(\d{1,2}) (\d{1,2}) (?:\* \* (\*|MON|TUE|WED|THU|FRI|SAT|SUN)|([1-9]|1\d|2[0-8]) \* \*)$/;

// 1 January 2024 was a Monday.
const weekdayName = (code) => new Date(2024, 0, 1 + WEEKDAYS.indexOf(code)).toLocaleDateString(language, { weekday: "long" });

function read(cron) {
  const [, minute, hour, weekday, day] = SIMPLE.exec(cron) ?? [];
  const every = !minute ? "cron" : day ? "month" : weekday === "*" ? "day" : "week";
  return { every, time: minute ? `${hour.padStart(2, 0)}:${minute.padStart(2, 0)}` : "09:00", weekday: every === "week" ? weekday : "MON", day: day ?? "1" };
}

export function scheduleInWords(cron) {
  const { every, time, weekday, day } = read(cron);
  return every === "cron" ? cron : say(`schedule_${every}_at`, { time, day, weekday: weekdayName(weekday) });
}

export function scheduleFields(cron) {
  const known = read(cron);
  const every = select(["day", "week", "month", "cron"].map((name) => [name, text[`schedule_${name}`]]), known.every);
  const weekday = select(WEEKDAYS.map((code) => [code, weekdayName(code)]), known.weekday);
  const day = input({ type: "number", min: 1, max: 28, value: known.day, required: true });
  const time = input({ type: "time", value: known.time, required: true });
  const own = input({ value: cron, required: true });
  const parts = [
    [field(text.schedule_weekday, weekday), ["week"]],
    [field(text.schedule_monthday, day), ["month"]],
    [field(text.schedule_time, time), ["day", "week", "month"]],
    [field(text.schedule_cron, own, text.schedule_cron_hint), ["cron"]],
  ];
  every.onchange = () => parts.forEach(([node, kinds]) => (node.hidden = node.control.disabled = !kinds.includes(every.value)));
  every.onchange();
  function value() {
    const [hour, minute] = time.value.split(":").map(Number);
    const days = { day: "* * *", week: `* * ${weekday.value}`, month: `${Number(day.value)} * *` }[every.value];
    return days ? `${minute} ${hour} ${days}` : own.value;
  }
  return { nodes: [field(text.schedule_every, every), parts.map(([node]) => node)], value };
}
