/** The encodings that the site offers for a text file. */

import { addOptions, field, form } from "./forms.js";

/** The keys are Python's names for the encodings, which the server's notices use too. */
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

export const ENCODINGS = [["", "Work it out"]];
for (const [codec, name] of Object.entries(NAMES)) ENCODINGS.push([codec, `${name} (${codec})`]);

/** @param {string} id The id of the form whose `encoding` menu is to be filled. */
export const offerEncodings = (id) => addOptions(field(form(id), "encoding"), ENCODINGS);
