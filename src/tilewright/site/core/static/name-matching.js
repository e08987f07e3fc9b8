/** Finding people from what is typed. */

/**
 * @template {{ name: string }} Person
 * @param {Person[]} people
 * @param {string} typed A name, whole words of it, or their starts.
 */
export function matchPeople(people, typed) {
  const wanted = wordsOf(typed);
  /** @type {((name: string) => boolean)[]} */
  const fits = [
    (name) => `${wordsOf(name).sort()}` === `${wanted.toSorted()}`,
    (name) => wanted.every((word) => parts(name).includes(word)),
    (name) => matchesPrefixes(name, typed),
  ];
  return fits.map((fit) => people.filter(({ name }) => fit(name))).find((x) => x.length) ?? [];
}

/**
 * @param {string} name
 * @param {string} typed
 */
export const matchesPrefixes = (name, typed) =>
  wordsOf(typed).every((start) => parts(name).some((word) => word.startsWith(start)));

/**
 * With one letter added, left out or changed, or two swapped.
 * @param {string} name
 * @param {string} typed
 */
export function isTypoOf(name, typed) {
  const [one, other] = [name, typed].map((text) => wordsOf(text).join(""));
  /** @param {string} run */
  const shortened = (run) => [run, ...[...run].map((_, n) => run.slice(0, n) + run.slice(n + 1))];
  const forms = new Set(one.length > 6 && !/\d/.test(one) ? shortened(one) : []);
  return shortened(other).some((form) => forms.has(form));
}

/** @param {string} name */
const parts = (name) => wordsOf(`${name} ${name.replaceAll(/['’]/g, " ")}`);

/** @param {string} text */
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .replaceAll(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
