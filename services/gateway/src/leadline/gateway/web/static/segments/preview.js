import { attempt, notes, quiet, row, stack } from "../components.js";
import { button, element, fill, icon, say, text } from "../dom.js";
import { operate } from "../frame.js";
import { download } from "../picking.js";
import { table } from "../result.js";

export function previewOf({ size, out_of: total, understood, members }) {
  const share = (total ? size / total : 0).toLocaleString("en", { style: "percent", maximumSignificantDigits: 2 });
  return [
    element("p", { className: "size", role: "status" }, element("b", {}, size.toLocaleString("en")), " ", say("segment_out_of", { total, share })),
    notes(understood),
    size > 0 && element("div", { className: "members" }, table(members)),
    size > members.row_count && quiet(say("segment_first", { count: members.row_count })),
  ];
}

export async function savedPreview(segment) {
  const status = stack();
  const file = (format, label) => {
    const save = async () => {
      const { name, content_base64: content, row_count: shown, total_rows: total } = await operate("export_segment", { segment, format });
      download(name, Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0)));
      fill(status, total > shown && notes([say("download_cut", { shown, total })], "warning"));
    };
    const node = button([icon("download"), label], "plain", () => attempt(node, status, save));
    return Object.assign(node, { ariaLabel: say("download_as", { format: label }) });
  };
  const preview = await operate("preview_segment", { segment });
  return [previewOf(preview), preview.size > 0 && row(file("csv", "CSV"), file("xlsx", "Excel")), status];
}
