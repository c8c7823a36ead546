// The box that a message is written in, with its attachments.
import { byId, element, failure, fill, icon, iconButton, say, setup, text } from "../dom.js";
import { picker, sizeText, takeDrops } from "../picking.js";
import { fileChip } from "./turn.js";

const LIMIT = setup.limits.attach;
const limitInWords = { files: LIMIT.files, size: sizeText(LIMIT.size) };
const message = byId("message");
/** By name, each as the API takes it. */
const attached = new Map();
let reading = Promise.resolve();

const complain = (words) => fill(byId("composer-status"), words && failure(words));
const sizeOf = ({ content_base64: content }) => Math.floor(content.replace(/=+$/, "").length * 0.75);

const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(file.size ? reader.result.slice(reader.result.lastIndexOf(",") + 1) : "");
    reader.onerror = () => reject(new Error(say("attach_unreadable", { name: file.name })));
    reader.readAsDataURL(file);
  });

function showAttached() {
  const chip = (file) => {
    const detach = iconButton("cross", say("detach", { name: file.name }), () => {
      attached.delete(file.name);
      showAttached();
      message.focus();
    });
    return fileChip(file.name, element("small", { className: "quiet" }, sizeText(sizeOf(file))), detach);
  };
  fill(byId("attached"), [...attached.values()].map(chip));
}

async function take(files) {
  const sizes = new Map([...[...attached.values()].map((file) => [file.name, sizeOf(file)]), ...files.map((file) => [file.name, file.size])]);
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  if (sizes.size > LIMIT.files || total > LIMIT.size) throw new Error(say("attach_too_much", limitInWords));
  complain(null);
  for (const file of files) {
    attached.set(file.name, { name: file.name, content_base64: await inBase64(file) });
    showAttached();
  }
  message.focus();
}

function attach(files) {
  reading = reading.then(() => take(files)).catch((error) => complain(error.message));
}

/** While an answer is under way, Stop stands in for the main button, and Enter still sends. */
export function showBusy(isBusy) {
  const hadFocus = [byId("send"), byId("stop")].includes(document.activeElement);
  byId("send").hidden = isBusy;
  byId("stop").hidden = !isBusy;
  if (hadFocus) focusMessage();
}

/** Not on a touch screen, where a keyboard would cover the answer. */
export const focusMessage = () => matchMedia("(pointer: fine)").matches && message.focus();

export function insert(words) {
  message.value = `${message.value.trimEnd()} ${words} `.trimStart().slice(0, message.maxLength);
  byId("menu").ariaExpanded = "false";
  message.focus();
}

/** Puts back a message that the server refused, unless another has been begun. */
export function giveBack({ message: words, attachments }) {
  if (message.value || attached.size) return;
  message.value = words;
  for (const file of attachments) attached.set(file.name, file);
  showAttached();
}

export function setUpComposer({ send, stop }) {
  const attachPicked = (picked) => attach(picked.map(({ file }) => file));
  const [clip, chooser] = picker(icon("clip"), "plain square", attachPicked);
  const limit = (byId("attach-limit").textContent = say("attach_limit", limitInWords));
  fill(byId("attach"), Object.assign(clip, { ariaLabel: text.attach, title: `${text.attach}\n${limit}` }), chooser);
  takeDrops(byId("drop-cover"), () => !byId("composer").hidden && !document.querySelector("dialog"), attachPicked, (error) => complain(error.message));

  message.onpaste = (event) => {
    const { files, types } = event.clipboardData;
    // Cells copied from a spreadsheet come with a picture of themselves.
    if (!files.length || (types.includes("text/plain") && files[0].type.startsWith("image/"))) return;
    event.preventDefault();
    attach([...files]);
  };
  message.onkeydown = (event) => {
    // Enter also confirms a candidate in a Chinese input method.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    byId("composer").requestSubmit();
  };
  byId("composer").onsubmit = async (event) => {
    event.preventDefault();
    await reading;
    const [question, files] = [message.value.trim(), [...attached.values()]];
    complain(!question && files.length > 0 && text.attach_needs_question);
    if (!question) return;
    message.value = "";
    attached.clear();
    showAttached();
    send(question, files);
  };
  // The second click of a double one on the main button would land here.
  byId("stop").onclick = (event) => event.detail > 1 || stop();
}
