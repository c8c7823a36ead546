import { element } from "../dom.js";

/** The report's own file, in a frame that runs no script. */
export function frameOf({ title, html_content: html }) {
  const frame = element("iframe", { className: "report", title });
  frame.sandbox = "allow-same-origin allow-modals allow-popups allow-popups-to-escape-sandbox";
  frame.srcdoc = html.replace("<style>", `<style nonce="${document.querySelector("style").nonce}">`);
  frame.onload = () =>
    // Here a link within the file would load this page instead.
    frame.contentDocument.addEventListener("click", (event) => {
      const id = event.target.closest?.("a.source")?.hash.slice(1);
      if (!id) return;
      event.preventDefault();
      const details = frame.contentDocument.getElementById(id).firstElementChild;
      details.open = true;
      details.scrollIntoView();
    });
  return frame;
}
