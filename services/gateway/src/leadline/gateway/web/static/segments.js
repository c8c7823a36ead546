import { item, list, problem, quiet, section } from "./components.js";
import { byId, fill, text } from "./dom.js";
import { current, enter, operate } from "./frame.js";
import { recordsPanel } from "./records.js";
import { editSegment } from "./segments/form.js";
import { savedPreview } from "./segments/preview.js";

const IS_A_RECORD = /^[\da-f]{8}-/;

async function start() {
  await enter();
  if (!current.project) return fill(byId("content"), quiet(text.no_data_ask));
  const [own, { segments }] = await Promise.all([
    recordsPanel({
      kind: "segment",
      plural: "segments",
      linked: new URLSearchParams(location.search).get("id"),
      about: ({ body }) => body.description || body.definition,
      details: ({ id }) => savedPreview(id),
      edit: editSegment,
    }),
    operate("describe_data"),
  ]);
  const declared = segments.filter(({ name }) => !IS_A_RECORD.test(name)).map(({ name, label }) => item({ title: label, more: () => savedPreview(name) }));
  fill(byId("content"), own, declared.length > 0 && section({ title: text.segments_of_model, help: text.segments_of_model_help }, list(declared)));
}

start().catch((error) => fill(byId("content"), error.status === 404 ? quiet(text.no_data_ask) : problem(error)));
