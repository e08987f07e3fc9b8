/** Links to the position on the board, and files of it. */

import { ensureGuestSession, request, withQuery } from "/static/core/api.js";
import { all, byId, fill, find } from "/static/core/dom.js";
import { copyToClipboard, onClick, saveFile } from "/static/core/forms.js";
import { fetchExportNotices } from "/static/core/gcg-links.js";
import { whileBusy } from "/static/core/notices.js";

/** @param {import("./state.js").AnalysisState} study */
export function offerSharing(study) {
  const dialog = find("#share-dialog", HTMLDialogElement);
  onClick("share", () => {
    const { turn, cgp, game } = study.spot;
    const path = turn
      ? `/analysis/${game}?turn=${turn}`
      : withQuery("/analysis/position", { cgp, game });
    find("#link", HTMLInputElement).value = location.origin + path;
    find("#cgp", HTMLInputElement).value = study.here.position.portable_cgp;
    fill(byId("download-notices"));
    dialog.showModal();
  });
  for (const control of all("[data-copy]")) {
    control.addEventListener("click", () =>
      copyToClipboard(find(`#${control.dataset.copy}`, HTMLInputElement)),
    );
  }
  for (const link of all("[data-gcg]")) {
    link.addEventListener("click", async () =>
      fill(byId("download-notices"), await fetchExportNotices(link.getAttribute("href") ?? "")),
    );
  }
  for (const control of all("[data-save]")) {
    const save = () => saveAs(study, control.dataset.save ?? "");
    control.addEventListener("click", () =>
      whileBusy(control, save, dialog.querySelector(".problem")),
    );
  }
}

/**
 * @param {import("./state.js").AnalysisState} study
 * @param {string} format
 */
async function saveAs(study, format) {
  const name = `${study.spot.turn ? `turn-${study.turn}` : "position"}.${format}`;
  if (format === "cgp") {
    const { portable_cgp: cgp, cgp_notices: notices } = study.here.position;
    fill(byId("download-notices"), notices.join(" "));
    return saveFile(new Blob([`${cgp}\n`]), name);
  }
  await ensureGuestSession();
  saveFile(
    await (await request("POST", `/analysis/picture?format=${format}`, study.spot)).blob(),
    name,
  );
}
