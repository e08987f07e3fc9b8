/** Matches typed text to names, ignoring case, accents and punctuation. */

/**
 * Returns the people whose names match best: exactly, else by whole words, else by prefixes.
 * @template {{ name: string }} Person
 * @param {Person[]} people
 * @param {string} typed
 */
export function matchPeople(people, typed) {
  const wanted = wordsOf(typed);
  /** @type {((name: string) => boolean)[]} */
  const tests = [
    (name) => `${wordsOf(name).sort()}` === `${wanted.toSorted()}`,
    (name) => wanted.every((word) => parts(name).includes(word)),
    (name) => matchesPrefixes(name, typed),
  ];
  return tests.map((test) => people.filter(({ name }) => test(name))).find((x) => x.length) ?? [];
}

/**
 * Tells whether each typed word is the start of some word of the name.
 * @param {string} name
 * @param {string} typed
 */
export const matchesPrefixes = (name, typed) =>
  wordsOf(typed).every((start) => parts(name).some((word) => word.startsWith(start)));

/**
 * Tells whether `typed` is a long `name` with a letter added, missing or changed, or two swapped.
 * @param {string} name
 * @param {string} typed
 */
export function isTypoOf(name, typed) {
  const [letters, typedLetters] = [name, typed].map((text) => wordsOf(text).join(""));
  /** @param {string} run */
  const deletions = (run) => [run, ...[...run].map((_, n) => run.slice(0, n) + run.slice(n + 1))];
  const forms = new Set(letters.length > 6 && !/\d/.test(letters) ? deletions(letters) : []);
  return deletions(typedLetters).some((form) => forms.has(form));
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
