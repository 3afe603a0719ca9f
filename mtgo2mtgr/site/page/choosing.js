// Which matches the filters and the search choose, and what a search can mean.

import { ARCHIVE, letterOf, MATCHES } from "./archive.js";
import { folded, termsOf } from "./search.js";

/** @typedef {import("./archive.js").Match} Match */
/** @typedef {{filter: string, value: string, count: number}} Meaning */
/** @typedef {Uint8Array} Mask for each card, by its letter's code, whether it is wanted */

/** Each filter's name in the address, and in words. */
export const FILTERS = {
  opponent: "Opponent",
  deck: "With",
  against: "Against",
  format: "Format",
  event: "Event",
  month: "Month",
  result: "Result",
  cast: "You cast",
  faced: "They cast",
  run: "Run",
};
const TEXTS = /** @type {const} */ (["opponent", "deck", "archetype", "against", "format", "event"]);
const CARDS = /** @type {const} */ (["cast", "faced"]);
const RESULT_LETTERS = new Map(Object.entries({ won: "w", lost: "l" }));

/** @type {{texts: [string, string][], cards: string[], all: string[]} | undefined} */
let searched;

/** What a search looks through, folded. It is made once the list is shown, or when it is first needed. */
export function searchedNames() {
  if (!searched) {
    const names = new Set(MATCHES.flatMap((match) => TEXTS.map((kind) => match[kind])));
    const texts = [...names].map((name) => /** @type {[string, string]} */ ([name, folded(name)]));
    const cards = ARCHIVE.cards.map(folded);
    searched = { texts, cards, all: [...texts.map(([, text]) => text), ...cards] };
  }
  return searched;
}

/**
 * The names and the cards that a term finds. One that is a whole name finds no longer ones.
 * @param {string} term
 */
function hitsOf(term) {
  const { texts, cards, all } = searchedNames();
  /** @param {string} text */
  const isWhole = (text) => text === term || (text.includes(" // ") && text.split(" // ").includes(term));
  const fits = all.some(isWhole) ? isWhole : (/** @type {string} */ text) => text.includes(term);
  return {
    names: new Set(texts.filter(([, text]) => fits(text)).map(([name]) => name)),
    letters: cards.flatMap((text, number) => (fits(text) ? [letterOf(number)] : [])),
  };
}

/** @type {(letters: string[]) => Mask} */
function maskOf(letters) {
  const mask = new Uint8Array(letterOf(ARCHIVE.cards.length).charCodeAt(0));
  for (const letter of letters) mask[letter.charCodeAt(0)] = 1;
  return mask;
}

/** @type {(cards: string, mask: Mask) => boolean} */
function hasAny(cards, mask) {
  for (let at = 0; at < cards.length; at++) if (mask[cards.charCodeAt(at)]) return true;
  return false;
}

/** @type {(match: Match, names: Set<string>) => boolean} */
const hasAName = (match, names) => names.size > 0 && TEXTS.some((kind) => names.has(match[kind]));

/** @type {(filter: string, value: string) => (match: Match) => boolean} */
export function testOf(filter, value) {
  if (filter === "deck") return (match) => match.deck === value || match.archetype === value;
  if (filter === "result") return (match) => match.result === RESULT_LETTERS.get(value);
  if (filter === "run") return (match) => `${match.run}` === value;
  if (filter === "cast" || filter === "faced") {
    const letter = letterOf(ARCHIVE.cards.indexOf(value));
    return (match) => match[filter].includes(letter);
  }
  return (match) => match[/** @type {"opponent"} */ (filter)] === value;
}

/**
 * The newest first. `letters` are the cards that were asked for, by whose they are.
 * @param {URLSearchParams} place
 */
export function chosen(place) {
  const typed = place.get("q") ?? "";
  const hits = typed.trim() ? termsOf(typed, searchedNames().all).map(hitsOf) : [];
  const tests = Object.keys(FILTERS).flatMap((name) => (place.has(name) ? [testOf(name, place.get(name) ?? "")] : []));
  for (const { names, letters } of hits) {
    const mask = maskOf(letters);
    tests.push((match) => hasAny(match.cast, mask) || hasAny(match.faced, mask) || hasAName(match, names));
  }
  const [cast, faced] = CARDS.map((kind) => {
    const filtered = place.has(kind) ? [letterOf(ARCHIVE.cards.indexOf(place.get(kind) ?? ""))] : [];
    return maskOf([...hits.flatMap((hit) => hit.letters), ...filtered]);
  });
  const names = new Set(hits.flatMap((hit) => [...hit.names]));
  const matches = MATCHES.filter((match) => tests.every((test) => test(match)));
  return { matches, names, letters: { cast, faced } };
}

/** @typedef {ReturnType<typeof chosen>} Choice */

/**
 * Each thing that the search has found among these matches, with how many of them it is in. The commonest is first.
 * @type {(matches: Match[], choice: Choice) => Meaning[]}
 */
export function meaningsOf(matches, { names, letters }) {
  const ofTexts = TEXTS.flatMap((kind) => textMeanings(matches, kind, names));
  const ofCards = CARDS.flatMap((kind) => cardMeanings(matches, kind, letters[kind]));
  return [...ofTexts, ...ofCards].sort((one, other) => other.count - one.count);
}

/** @type {(matches: Match[], kind: (typeof TEXTS)[number], names: Set<string>) => Meaning[]} */
function textMeanings(matches, kind, names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const match of names.size ? matches : []) {
    const value = match[kind];
    if (names.has(value) && (kind !== "archetype" || value !== match.deck))
      counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return [...counts].map(([value, count]) => ({ filter: kind === "archetype" ? "deck" : kind, value, count }));
}

/** @type {(matches: Match[], kind: (typeof CARDS)[number], mask: Mask) => Meaning[]} */
function cardMeanings(matches, kind, mask) {
  const counts = new Uint32Array(mask.length);
  const lastCounted = new Int32Array(mask.length).fill(-1);
  for (let place = 0; place < matches.length; place++) {
    const cards = matches[place][kind];
    for (let at = 0; at < cards.length; at++) {
      const code = cards.charCodeAt(at);
      if (mask[code] && lastCounted[code] !== place) counts[code]++;
      lastCounted[code] = place;
    }
  }
  return ARCHIVE.cards
    .map((value, number) => ({ filter: kind, value, count: counts[letterOf(number).charCodeAt(0)] }))
    .filter(({ count }) => count);
}
