/** Receives game files that are chosen or dropped on the page, and uploads them to the library. */

import { ApiError, guestApi } from "./api.js";
import { byId, find } from "./dom.js";

const MAX_BYTES = 256 * 1024;

/** @param {(files: File[]) => unknown} receive */
export function onFiles(receive) {
  const input = find("#files", HTMLInputElement);
  const { classList } = document.body;
  byId("choose").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    if (input.files?.length) receive([...input.files]);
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
    receive([...event.dataTransfer.files]);
  });
}

/**
 * Adds a file's games to the library. A file of several is refused unless `single` is false.
 * @param {File} file
 * @param {Http.Params<"post", "/library/files">} params Empty strings are left out.
 */
export async function uploadGameFile(file, params) {
  if (file.size > MAX_BYTES)
    throw new ApiError(`${file.name}: too large for a game, at over 256 kB`, 413);
  const given = Object.fromEntries(Object.entries(params).filter(([, value]) => value !== ""));
  return guestApi.post("/library/files", { name: file.name, single: true, ...given }, file);
}
