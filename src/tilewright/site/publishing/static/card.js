/** The card that shows how an event, a club or a rating list is published, and the desk's notice. */

import { api, ApiError } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, fillIfChanged, h, problemNote, smallPrint } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { sentence } from "/static/core/format.js";
import { toast } from "/static/core/notices.js";
import { editDestination } from "./destination-dialog.js";
import { describePlace, describeSuccess, STATES, UNENCRYPTED } from "./wording.js";

const POLL_MILLISECONDS = 2000;
const STALLED = "The pages on the web are not being updated.";
const RESTORED =
  "The site was restored from a backup, so nothing is published until its owner confirms the destination again.";

const card = byId("publishing");
const kind = /** @type {Api["PublicationView"]["kind"]} */ (card.dataset.kind);
const path = { kind, subject: card.dataset.subject ?? "" };
const isOwner = "owner" in card.dataset;
/** @type {Api["PublicationView"] | undefined} */
let shown;
/** Counts the changes made here, so that the answer to an earlier poll cannot undo one. */
let changes = 0;

/** @param {Api["PublicationView"]} publication */
function show(publication) {
  shown = publication;
  const { state, problem } = publication;
  const [text, look] = STATES[state];
  Object.assign(byId("publishing-state"), { textContent: text, className: `badge ${look}` });
  const canPublish = !["off", "unconfirmed", "archived"].includes(state);
  const verb = state === "off" ? "Set up" : state === "unconfirmed" ? "Confirm" : "Change";
  fillIfChanged(byId("publishing-buttons"), [canPublish, verb], () => [
    canPublish && actionButton("Publish now", publishNow, "little primary"),
    isOwner && actionButton(`${verb}…`, edit, "little", { id: "publishing-edit" }),
    isOwner && state !== "off" && actionButton("Stop", stop, "little danger"),
  ]);
  fillIfChanged(byId("publishing-status"), publication, () =>
    state === "off" ? invitation(publication) : status(publication),
  );
  const notice = document.getElementById("publishing-notice");
  const trouble = state === "failing" ? sentence(problem) : state === "unconfirmed" && RESTORED;
  if (!notice) return;
  const isNews = trouble && !notice.hasChildNodes();
  fillIfChanged(notice, trouble, () => (trouble ? [`${STALLED} ${trouble} `, shareLink()] : []));
  // While scores are entered, the top of the desk is scrolled out of sight.
  if (isNews && notice.getBoundingClientRect().top < 0) toast(`${STALLED} ${trouble}`);
}

const shareLink = () => h("a", { href: "#share" }, "See Share");

/** @param {Api["PublicationView"]} publication */
function invitation({ offer }) {
  const page = `${location.origin}/publishing/${kind}/${path.subject}`;
  const pitch = "Copy the public pages to a web server after each change, for followers at home.";
  return [
    h("p", { class: "muted" }, pitch),
    offer &&
      h(
        "p",
        {},
        `tsh published this event to ${offer.host}. Nothing is sent there until the site’s owner confirms it.`,
      ),
    !isOwner &&
      smallPrint("Only the site’s owner can set this up, at ", h("a", { href: page }, page)),
  ];
}

/** @param {Api["PublicationView"]} publication */
function status(publication) {
  const { state, automatic, problem, protocol } = publication;
  const when = automatic ? "after each change" : "when you ask";
  return [
    h("p", {}, `The pages go to ${describePlace(publication)} ${when}.`),
    h("p", { class: "muted" }, describeSuccess(publication)),
    state === "failing" &&
      problemNote(`${sentence(problem)} It is tried again by itself, and nothing is lost.`),
    state === "unconfirmed" && h("p", { class: "notice" }, RESTORED),
    state === "archived" &&
      h("p", { class: "notice" }, "This is put away, so its published pages stay as they were."),
    protocol === "ftp" && smallPrint(UNENCRYPTED),
  ];
}

/** @param {Api["PublicationView"]} publication */
function showChanged(publication) {
  changes += 1;
  show(publication);
}

async function publishNow() {
  showChanged(await api.post("/publishing/{kind}/{subject}/requests", path));
}

function edit() {
  if (shown) editDestination(shown, showChanged);
}

async function stop() {
  const text = "Any password or key is forgotten. The pages that are already published stay there.";
  if (!(await confirmDialog("Stop publishing?", text, "Stop"))) return;
  await api.delete("/publishing/{kind}/{subject}", path);
  showChanged(await api.get("/publishing/{kind}/{subject}", path));
}

/** Polls while there is something to watch. The desk's notice needs it on every tab. */
async function poll() {
  const before = changes;
  if (!shown || (!document.hidden && (shown.state !== "off" || card.offsetParent))) {
    try {
      const publication = await api.get("/publishing/{kind}/{subject}", path);
      if (before === changes) show(publication);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if ([401, 403, 404].includes(error.status)) return;
    }
  }
  setTimeout(poll, POLL_MILLISECONDS);
}

poll();
