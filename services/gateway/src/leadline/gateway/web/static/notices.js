// The tray in the frame: what of the user's needs attention, in any project.
import { call } from "./api.js";
import { badge, dotted, item, pagedList, when } from "./components.js";
import { Dialog } from "./dialog.js";
import { byId, element, say, text } from "./dom.js";

const POLL_MILLISECONDS = 30_000;
const tray = byId("notices");

async function count() {
  if (document.hidden) return;
  // Not through `call`, which reloads the page when the session has ended.
  const page = await fetch("/v1/notices?limit=1").then((reply) => reply.ok && reply.json()).catch(() => null);
  if (!page) return;
  Object.assign(byId("unread"), { hidden: page.unread === 0, textContent: page.unread > 99 ? "99+" : page.unread });
  tray.ariaLabel = tray.title = page.unread ? say("notices_unread", { count: page.unread }) : text.notices;
}

/** What has been shown counts as read. */
async function read(cursor) {
  const page = await call("GET", `/v1/notices?limit=20${cursor === null ? "" : `&cursor=${cursor}`}`);
  const ids = page.items.filter((notice) => !notice.read_at).map((notice) => notice.id);
  if (ids.length) await call("POST", "/v1/notices/read", { ids }).then(count);
  return page;
}

const line = (notice) =>
  item({
    title: notice.title,
    marks: !notice.read_at && badge(text.notice_new, "good"),
    about: [notice.lines.map((words) => element("span", { className: "line" }, words)), element("small", {}, dotted(notice.project_id, when(notice.created_at)))],
    actions: /^https?:\/\//.test(notice.link ?? "") && element("a", { className: "plain", href: notice.link }, text.notice_open),
  });

tray.onclick = () => {
  const dialog = new Dialog(text.notices);
  dialog.wait(async () => dialog.show(await pagedList(read, line, text.no_notices)));
};
document.addEventListener("visibilitychange", count);
setInterval(count, POLL_MILLISECONDS);
count();
