// The little Markdown that a model's answer needs. Links, images and HTML stay the text that they are.
import { element } from "../dom.js";

const INLINE = /`([^`\n]+)`|\*\*(?=\S)([^\n]{1,500}?)(?<=\S)\*\*|(?<![\w*(])\*(?=[^\s*)])([^*\n]{1,200}?)(?<=\S)\*(?![\w*])/;
const ITEM = /^( *)(?:[-*+•]|(\d{1,3})[.)]) +(.*)/;
const HEADING = /^#{1,6} +(.*)/;
const TABLE_RULE = /^\|[ :|-]+$/;

function inline(line) {
  const parts = [];
  for (let match; (match = INLINE.exec(line)); line = line.slice(match.index + match[0].length)) {
    const [, code, bold, italic] = match;
    parts.push(line.slice(0, match.index), code ? element("code", {}, code) : element(bold ? "strong" : "em", {}, inline(bold ?? italic)));
  }
  return [...parts, line];
}

function list(lines) {
  const items = lines.map((line) => ITEM.exec(line));
  const node = element(items[0][2] ? "ol" : "ul");
  for (const [, indent, number, words] of items) {
    const className = `${indent.length > items[0][1].length ? "inner" : ""} ${number ? "numbered" : "dotted"}`;
    node.append(element("li", { className, ...(number && { value: Number(number) }) }, inline(words)));
  }
  return node;
}

function table(lines) {
  const cells = (line) => line.trim().replace(/^\||\|$/g, "").split("|");
  const rows = lines.filter((line) => !TABLE_RULE.test(line));
  const row = (line, at) => element("tr", {}, cells(line).map((cell) => element(at ? "td" : "th", {}, inline(cell.trim()))));
  return element("div", { className: "rows grid", tabIndex: 0 }, element("table", {}, rows.map(row)));
}

const BLOCKS = {
  list,
  table,
  heading: (lines) => lines.map((line) => element("p", {}, element("strong", {}, inline(HEADING.exec(line)[1])))),
  code: (lines) => element("pre", { tabIndex: 0 }, lines.join("\n")),
  paragraph: (lines) => element("p", {}, inline(lines.join("\n"))),
  gap: () => null,
};

function kindOf(line) {
  if (/^\s*(-{3,}|\*{3,})?$/.test(line)) return "gap";
  return ITEM.test(line) ? "list" : HEADING.test(line) ? "heading" : line.startsWith("|") ? "table" : "paragraph";
}

export function markdown(source) {
  const blocks = [];
  let isCode = false;
  for (const line of source.split("\n")) {
    const isFence = /^\s*```\w*\s*$/.test(line);
    isCode = isCode !== isFence;
    const kind = isFence ? "gap" : isCode ? "code" : kindOf(line);
    if (blocks.at(-1)?.kind !== kind) blocks.push({ kind, lines: [] });
    blocks.at(-1).lines.push(line);
  }
  return blocks.map(({ kind, lines }) => BLOCKS[kind](lines));
}
