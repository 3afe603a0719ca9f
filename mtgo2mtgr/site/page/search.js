// Comparing what the reader types with names.

/**
 * The same for texts that differ only in case, accents or the shape of an apostrophe, as in text.py.
 * @param {string} text
 */
export const folded = (text) =>
  text
    .toLowerCase()
    .replace(/[’‘´`]/g, "'")
    .replace(/æ/g, "ae")
    .normalize("NFD")
    .replace(/\p{M}/gu, "");

/**
 * What a search asks for: the phrase, or if no text has that, each of its words.
 * @param {string} typed
 * @param {string[]} texts folded
 */
export function termsOf(typed, texts) {
  const phrase = folded(typed).trim().replace(/\s+/g, " ");
  const terms = texts.some((text) => text.includes(phrase)) ? [phrase] : phrase.split(" ");
  return terms.filter(Boolean);
}
