/** Uploads players' photographs, after shrinking large ones so that they suit a slow connection. */

import { api, ApiError } from "/static/core/api.js";
import { retryUntilAnswered } from "/static/core/connection.js";
import { h } from "/static/core/dom.js";
import { eventId } from "/static/tournaments/event-page.js";

const SMALL_BYTES = 100_000; // a file of this size is sent as it is
const SHRUNK_SIDE = 480;
const AT_ONCE = 3;
const TIMEOUT_MS = 120_000;

/**
 * @param {number} player
 * @param {File} file
 */
export async function uploadPhoto(player, file) {
  // If this browser cannot read the file, the site either can or will say why not.
  const body = file.size > SMALL_BYTES ? await shrink(file).catch(() => file) : file;
  const params = { event: eventId, player };
  await retryUntilAnswered(
    (signal) => api.put("/events/{event}/photos/{player}", params, body, signal),
    TIMEOUT_MS,
  );
}

/**
 * Uploads each file whose name is one player's. Returns the other files, each with its problem.
 * @param {File[]} files
 * @param {(done: number) => void} onProgress
 */
export async function uploadMatchingPhotos(files, onProgress) {
  const names = { files: files.map(({ name }) => name) };
  const matches = await api.post("/events/{event}/photo-matches", { event: eventId }, names);
  const queue = matches.entries();
  let [done, stoppedBy] = [0, ""];

  async function work() {
    for (const [n, match] of queue) {
      match.problem ||= stoppedBy;
      try {
        if (match.player && !match.problem) await uploadPhoto(match.player, files[n]);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        match.problem = error.message;
        if ([0, 401, 403, 429].includes(error.status)) stoppedBy = error.message;
      }
      onProgress(++done);
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return matches.filter(({ problem }) => problem);
}

/**
 * A browser that cannot turn a picture upright refuses the `imageOrientation` option.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function shrink(file) {
  const bitmap = await createImageBitmap(file, { imageOrientation: "from-image" });
  const scale = Math.min(SHRUNK_SIDE / Math.min(bitmap.width, bitmap.height), 1);
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.round(side * scale));
  const canvas = h("canvas", { width, height });
  const pen = canvas.getContext("2d");
  if (pen) Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen?.fillRect(0, 0, width, height);
  pen?.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return new Promise((done) =>
    canvas.toBlob((blob) => done(pen && blob ? blob : file), "image/jpeg", 0.85),
  );
}
