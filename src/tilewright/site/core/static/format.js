/** Formats numbers, dates, times and a game's terms for display. */

/** @param {string} text */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Gives a message a capital letter and a full stop. A file name at its start keeps its case.
 * @param {string} text
 */
export const sentence = (text) =>
  (/^\S+\.\w/.test(text) ? text : capitalize(text)) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {number} points */
export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/** @param {number} wins A tie counts as half, so 2.5 is shown as 2½. */
export const formatWins = (wins) => (wins % 1 ? `${Math.floor(wins) || ""}½` : `${wins}`);

/** @param {number} share From 0 to 1. */
export const percent = (share, digits = 0) => `${(100 * share).toFixed(digits)}%`;

/**
 * @param {number} count
 * @param {string} thing
 */
export const pluralize = (count, thing, things = `${thing}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? thing : things}`;

/** @param {number} milliseconds The time left, which is negative in overtime. */
export function formatClock(milliseconds) {
  const seconds = Math.ceil(Math.abs(milliseconds) / 1000);
  const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  return milliseconds < 0 ? `−${time}` : time;
}

/** @param {string} date An ISO date such as 2012-08-15, with or without a time. */
export const formatDate = (date) =>
  new Date(`${date.slice(0, 10)}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });

/** Returns the local date in ISO form, as it will be after `hoursAhead` hours. */
export const today = (hoursAhead = 0) =>
  new Date(Date.now() + 60_000 * (60 * hoursAhead - new Date().getTimezoneOffset()))
    .toISOString()
    .slice(0, 10);

const CHALLENGES = {
  void: "Words are checked",
  single: "Single challenge",
  double: "Double challenge",
  "5-a-word": "5 points a word",
  "5-once": "5-point challenge",
  "10-once": "10-point challenge",
  "first-free": "First challenge free",
  triple: "Triple challenge",
};

/** @param {number} milliseconds Shown as days and hours, or as hours and minutes. */
export function formatTimeLeft(milliseconds) {
  const minutes = Math.max(Math.round(milliseconds / 60_000), 0);
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  const parts = days
    ? [`${days}d`, hours && `${hours}h`]
    : [hours && `${hours}h`, `${minutes % 60}m`];
  return parts.filter(Boolean).join(" ");
}

/**
 * Summarises a game's clock, rules and word list in one line.
 * @param {Api["GameTerms"]} terms
 * @param {string | null} [design] The name of a workshop design.
 */
export function describeTerms(terms, design) {
  const { days, bank, players = 2, minutes, increment, overtime_limit: overtime } = terms;
  const added = increment ? ` + ${increment} s a turn` : "";
  const clock = minutes && `${minutes} min${added}${overtime ? `, ${overtime} min overtime` : ""}`;
  const byDay = days && `${pluralize(days, "day")} a move${bank ? `, ${bank} in the bank` : ""}`;
  const isUsual = (terms.rules ?? "north-america") === "north-america";
  const rules = isUsual ? "" : `${terms.rules} rules`.replace(/^uk/, "UK");
  return [
    players > 2 && `${players} players`,
    byDay || clock || "No clock",
    terms.challenge && CHALLENGES[terms.challenge],
    `Word list: ${terms.word_list || "not known"}`,
    capitalize(rules.replaceAll("-", " ")),
    terms.board === "super" && "21 × 21",
    design && `Board: ${design}`,
    terms.rated && "Rated",
  ]
    .flatMap((part) => (part ? part.replaceAll(/([^,]) /g, "$1\u00a0") : []))
    .join("\u00a0· ");
}

/** @param {string} moment An ISO time, which is shown as "now" or as "in 3 days". */
export function formatDueIn(moment) {
  const minutes = (Date.parse(moment) - Date.now()) / 60_000;
  if (minutes < 0.5) return "now";
  if (minutes < 59.5) return `in ${pluralize(Math.round(minutes), "minute")}`;
  if (minutes < 1368) return `in ${pluralize(Math.round(minutes / 60), "hour")}`;
  return `in ${pluralize(Math.round(minutes / 1440), "day")}`;
}
