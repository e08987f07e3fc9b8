/** Puts the state of a published site into words. */

import { pluralize } from "/static/core/format.js";

export const UNENCRYPTED =
  "Plain FTP is not encrypted, so anyone on the same network can read the password.";

/** @type {Record<Api["PublicationView"]["state"], [text: string, look: string]>} */
export const STATES = {
  off: ["", ""],
  unconfirmed: ["Paused", "lost"],
  archived: ["Paused", ""],
  failing: ["Failing", "lost"],
  publishing: ["Publishing…", ""],
  behind: ["Has changes", ""],
  current: ["Up to date", "accent"],
};

/** @param {Api["PublicationView"]} publication */
export function describePlace({ protocol, host, destination }) {
  if (protocol === "folder") return destination?.folder ?? "a folder on the site’s computer";
  const folder = destination?.folder ? `, in ${destination.folder},` : "";
  return `${host}${folder} by ${protocol?.split("-")[0].toUpperCase()}`;
}

/** @param {Api["PublicationView"]} publication */
export function describeSuccess({ succeeded, sent, waiting }) {
  const left = waiting
    ? ` There ${waiting === 1 ? "is" : "are"} ${pluralize(waiting, "file")} still to send.`
    : "";
  if (!succeeded) return `Not published yet.${left}`;
  const when = new Date(succeeded);
  const isToday = when.toDateString() === new Date().toDateString();
  const day = isToday ? "" : ` on ${when.toLocaleDateString(undefined, { dateStyle: "medium" })}`;
  const files = sent ? `, with ${pluralize(sent, "file")} sent.` : ", with nothing to send.";
  return `Last succeeded at ${when.toLocaleTimeString()}${day}${left ? `.${left}` : files}`;
}
