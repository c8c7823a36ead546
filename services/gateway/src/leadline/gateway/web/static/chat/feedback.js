import { attempt, checkbox, choice, field, stack, toast } from "../components.js";
import { Dialog } from "../dialog.js";
import { button, element, iconButton, text } from "../dom.js";
import { operate } from "../frame.js";

/** A thumb is saved at once, and taken back by a second press. `given` is what the user said before. */
export function feedbackOn(turnId, given = null) {
  const status = stack();
  const thumbs = [true, false].map((useful) => {
    const act = () => save(given?.useful === useful ? null : { useful });
    const node = iconButton("thumb", useful ? text.useful : text.not_useful, () => attempt(node, status, act));
    node.classList.add(useful ? "up" : "down");
    return node;
  });
  const comment = button("", "plain", askForComment);

  function show() {
    thumbs.forEach((node, at) => (node.ariaPressed = String(given?.useful === (at === 0))));
    Object.assign(comment, { hidden: !given, textContent: given?.comment ? text.edit_comment : text.add_comment });
  }

  async function save(changes) {
    const fields = changes && { useful: given?.useful, comment: given?.comment, share: given?.share, ...changes };
    const reply = await operate(changes ? "set_feedback" : "remove_feedback", { turn_id: turnId, ...fields });
    given = changes && reply;
    show();
  }

  function askForComment() {
    const dialog = new Dialog(text.feedback_title);
    const words = element("textarea", { maxLength: 4000, value: given.comment });
    const share = checkbox({ checked: given.share });
    const act = async () => {
      await save({ comment: words.value.trim(), share: share.checked });
      dialog.close();
      toast(text.feedback_sent);
    };
    dialog.show([field(text.comment, words, text.comment_hint), choice(share, text.share_turn)], { action: text.send_feedback, act });
  }

  show();
  return element("div", { className: "feedback" }, thumbs, comment, status);
}
