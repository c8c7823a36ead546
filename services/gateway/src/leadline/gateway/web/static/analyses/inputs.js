// What analyses and comparisons both ask for.
import { field, select } from "../components.js";
import { several } from "../choosing.js";
import { text } from "../dom.js";
import { dimensionSelect, metricInput } from "../alerts/subject.js";

const GRAINS = ["hour", "day", "week", "month", "quarter", "year"];

export const metricsInput = (data, given = [undefined]) => several((each) => metricInput(data, each), given, { label: text.analysis_add_metric, least: 1, most: 6 });

/** A second dimension, which only the API sets, is kept. */
export function splitInput(data, [first, ...rest] = []) {
  const control = dimensionSelect(data, first, [["", text.share_none]]);
  return { element: field(text.grouped_by, control), value: () => [control.value, ...rest].filter(Boolean) };
}

export function grainInput(given, whenNone) {
  const control = select([...(whenNone ? [["", whenNone]] : []), ...GRAINS.map((each) => [each, text[`by_${each}`]])], given ?? (whenNone ? "" : "day"));
  return { element: field(text.analysis_grain, control), value: () => control.value || null };
}
