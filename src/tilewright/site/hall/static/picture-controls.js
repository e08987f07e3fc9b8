/** The director's controls for the event's logo and the players' photographs. */

import { api, ApiError } from "/static/core/api.js";
import { confirmDialog } from "/static/core/dialogs.js";
import { byId, emptyNote, fill, fillIfChanged, find, h } from "/static/core/dom.js";
import { actionButton } from "/static/core/fields.js";
import { pluralize } from "/static/core/format.js";
import { matchesPrefixes } from "/static/core/name-matching.js";
import { reportErrors, toast } from "/static/core/notices.js";
import { coalesce } from "/static/tournaments/controls.js";
import { eventId, eventPath } from "/static/tournaments/event-page.js";
import { uploadMatchingPhotos, uploadPhoto } from "./photo-upload.js";
import { portrait } from "./portrait.js";

const params = { event: eventId };

/**
 * Sets up the controls, and returns a function that brings them up to date.
 * @param {import("/static/tournaments/desk.js").Desk} desk
 */
export function pictureControls(desk) {
  const finder = find("#photo-finder", HTMLInputElement);
  const lacking = find("#photo-lacking", HTMLInputElement);
  /** @type {Api["EventPicturesView"]} */
  let pictures = { logo: "", photos: {} };
  let isUploading = false;

  const refresh = coalesce(async () => {
    if (isUploading) return; // each upload changes the event, and the list is long
    pictures = await api.get("/events/{event}/pictures", params);
    drawLogo();
    drawPlayers();
  });

  /**
   * Asks for one file and uploads it. An error's message starts with the file's name.
   * @param {(file: File) => Promise<unknown>} upload
   * @param {Element} [place]
   */
  function chooseOne(upload, place) {
    chooseFiles(false, async ([file]) => {
      const named = (/** @type {unknown} */ error) => {
        if (error instanceof ApiError) error.message = `${file.name}: ${error.message}`;
        throw error;
      };
      await reportErrors(() => upload(file).then(refresh, named), place);
    });
  }

  /** @type {(what: string, remove: () => Promise<unknown>) => HTMLElement} */
  const removeButton = (what, remove) => {
    const confirm = () => confirmDialog(`Remove ${what}?`, "This cannot be undone.", "Remove");
    const work = async () => (await confirm()) && remove().then(refresh);
    return actionButton("Remove", work, "little quiet", { "aria-label": `Remove ${what}` });
  };

  function drawLogo() {
    const { logo } = pictures;
    const problem = find("#logo-card .problem", HTMLElement);
    const choose = () => chooseOne((x) => api.put("/events/{event}/logo", params, x), problem);
    fillIfChanged(byId("logo"), logo, () => [
      logo && h("img", { class: "logo", src: `${eventPath}/${logo}`, alt: "The event’s logo" }),
      actionButton(logo ? "Replace the logo" : "Add a logo", choose, "little"),
      logo && removeButton("the logo", () => api.delete("/events/{event}/logo", params)),
    ]);
  }

  function drawPlayers() {
    const everyone = desk.view.divisions.flatMap(({ prefix, players }) =>
      players.map(({ id, name, number }) => {
        return { id, name, number: `${prefix || "#"}${number}`, photo: pictures.photos[id] };
      }),
    );
    const count = everyone.filter(({ photo }) => photo).length;
    fill(byId("photo-count"), `${count} of ${pluralize(everyone.length, "player")}`);
    const listed = everyone.filter(
      ({ name, number, photo }) =>
        !(lacking.checked && photo) && matchesPrefixes(`${name} ${number}`, finder.value),
    );
    const nobody = everyone.length ? "No player is left to show." : "Enter the players first.";
    fillIfChanged(byId("photos"), [listed, nobody], () =>
      listed.length ? listed.map(playerItem) : h("li", {}, emptyNote(nobody)),
    );
  }

  /** @param {{ id: number, name: string, number: string, photo?: string }} player */
  function playerItem({ id, name, number, photo }) {
    const [verb, what] = [photo ? "Replace" : "Add", `the photograph of ${name}`];
    const choose = () => chooseOne((file) => uploadPhoto(id, file));
    const remove = () => api.delete("/events/{event}/photos/{player}", { ...params, player: id });
    const label = { id: `photo-${id}`, "aria-label": `${verb} ${what}` };
    const buttons = [
      actionButton(verb, choose, "little", label),
      photo && removeButton(what, remove),
    ];
    const who = h("p", { translate: "no" }, h("b", {}, name), " ", h("small", {}, number));
    return h(
      "li",
      {},
      portrait(id, name, photo, "lazy"),
      h("div", { class: "grow" }, who, buttons),
    );
  }

  /** @param {File[]} files */
  async function uploadMany(files) {
    if (isUploading) return toast("Wait until these photographs have been sent.");
    const report = byId("photo-report");
    const bar = h("progress", { max: files.length, value: 0, "aria-label": "Photographs sent" });
    fill(report, h("p", {}, `Sending ${pluralize(files.length, "file")}…`), bar);
    isUploading = true;
    await reportErrors(async () => {
      const unused = await uploadMatchingPhotos(files, (done) => (bar.value = done));
      fill(report, describeUpload(files.length, unused));
    }, report).finally(() => (isUploading = false));
    await reportErrors(refresh);
  }

  byId("choose-photos").addEventListener("click", () => chooseFiles(true, uploadMany));
  byId("photos-card").addEventListener("dragover", (event) => event.preventDefault());
  byId("photos-card").addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) uploadMany([...event.dataTransfer.files]);
  });
  addEventListener("beforeunload", (event) => isUploading && event.preventDefault());
  for (const filter of [finder, lacking]) filter.addEventListener("input", drawPlayers);
  return refresh;
}

/**
 * Opens the device's file chooser, in which a phone also offers its camera.
 * @param {boolean} multiple
 * @param {(files: File[]) => unknown} receive
 */
function chooseFiles(multiple, receive) {
  const input = find("#picture-files", HTMLInputElement);
  Object.assign(input, { multiple, value: "" });
  input.onchange = () => input.files?.length && receive([...input.files]);
  input.click();
}

/**
 * @param {number} count
 * @param {Api["PhotoMatch"][]} unused
 */
function describeUpload(count, unused) {
  const saved = `Saved ${pluralize(count - unused.length, "photograph")}.`;
  if (!unused.length) return [h("p", { class: "notice info" }, saved)];
  const left = `${pluralize(unused.length, "file was", "files were")} not used:`;
  const items = unused.map(({ file, problem }) => h("li", {}, h("b", {}, file), `: ${problem}.`));
  const list = { class: "unused-files", tabindex: 0, "aria-label": "Files that were not used" };
  return [h("p", { class: "notice" }, `${saved} ${left}`), h("ul", list, items)];
}
