/** Game files, dropped on the page or chosen. */

import { ApiError, send, withQuery } from "./api.js";
import { byId, find } from "./dom.js";

const LARGEST = 256 * 1024;

/** @param {(files: File[]) => unknown} take */
export function onFiles(take) {
  const input = find("#files", HTMLInputElement);
  const { classList } = document.body;
  byId("choose").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  });
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

/**
 * A file of several games is refused, unless `labels` has `single: "false"`.
 * @param {File} file
 * @param {Record<string, string>} labels
 * @returns {Promise<Api["GameSaveResult"]>}
 */
export async function uploadGameFile(file, labels) {
  if (file.size > LARGEST)
    throw new ApiError(`${file.name}: too large for a game, at over 256 kB`, 413);
  const given = Object.fromEntries(Object.entries(labels).filter(([, value]) => value));
  return send(
    "POST",
    withQuery("/library/files", { name: file.name, single: "true", ...given }),
    file,
  );
}
