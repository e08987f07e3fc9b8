/** Finding a player from what is typed. */

/**
 * @param {Api["Entrant"][]} players
 * @param {string} typed A number; or a name, whole words of it, or their starts.
 */
export function matching(players, typed) {
  if (/^#?\d+$/.test(typed.trim()))
    return players.filter(({ number }) => number === Number(typed.replace("#", "")));
  const wanted = wordsOf(typed);
  /** @param {string} name */
  const parts = (name) => wordsOf(`${name} ${name.replaceAll(/['’]/g, " ")}`);
  /** @type {((name: string) => boolean)[]} */
  const fits = [
    (name) => `${wordsOf(name).sort()}` === `${wanted.toSorted()}`,
    (name) => wanted.every((word) => parts(name).includes(word)),
    (name) => wanted.every((start) => parts(name).some((word) => word.startsWith(start))),
  ];
  return fits.map((fit) => players.filter(({ name }) => fit(name))).find((x) => x.length) ?? [];
}

/** @param {string} text */
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .replaceAll(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
