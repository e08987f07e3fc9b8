/** The encodings that the site offers for a text file. */

import { addOptions, field, form } from "./forms.js";

/** Each has the name that notices give it. */
const NAMES = {
  "utf-8": "Unicode",
  "utf-16": "Unicode",
  cp1252: "Western European, Windows",
  "iso8859-1": "Western European, ISO",
  "mac-roman": "Western European, Mac",
  cp850: "Western European, DOS",
  cp1250: "Central European, Windows",
  "iso8859-2": "Central European, ISO",
  cp852: "Central European, DOS",
  cp1257: "Baltic",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp874: "Thai",
  cp1258: "Vietnamese",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  cp932: "Japanese",
  cp949: "Korean",
};

/** @type {[string, string][]} */
export const ENCODINGS = [["", "Work it out"]];
for (const [codec, name] of Object.entries(NAMES)) ENCODINGS.push([codec, `${name} (${codec})`]);

/**
 * Fills the menu of encodings in a page's form.
 * @param {string} id The form's.
 */
export const offerEncodings = (id) => addOptions(field(form(id), "encoding"), ENCODINGS);

/**
 * Tells whether a notice or a refusal is one that another encoding might mend.
 * @param {string} message
 */
export const isAboutEncoding = (message) => message.includes("--encoding");
