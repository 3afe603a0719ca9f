// Which matches the filters and the search choose, and what a search can mean.

import { ARCHIVE, cardOf, letterOf, MATCHES } from "./archive.js";
import { folded, termsOf } from "./search.js";

/** @typedef {import("./archive.js").Match} Match */
/** @typedef {{filter: string, value: string, matches: Match[]}} Meaning */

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

/** What a search looks through, folded. It is made when it is first needed. */
function searchedNames() {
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
    letters: new Set(cards.flatMap((text, number) => (fits(text) ? [letterOf(number)] : []))),
  };
}

/** @type {(cards: string, letters: Set<string>) => boolean} */
function hasAny(cards, letters) {
  for (let at = 0; letters.size && at < cards.length; at++) if (letters.has(cards[at])) return true;
  return false;
}

/** @type {(filter: string, value: string) => (match: Match) => boolean} */
function testOf(filter, value) {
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
  for (const { names, letters } of hits)
    tests.push(
      (match) => TEXTS.some((kind) => names.has(match[kind])) || CARDS.some((kind) => hasAny(match[kind], letters)),
    );
  const [cast, faced] = CARDS.map((kind) => {
    const letters = new Set(hits.flatMap((hit) => [...hit.letters]));
    if (place.has(kind)) letters.add(letterOf(ARCHIVE.cards.indexOf(place.get(kind) ?? "")));
    return letters;
  });
  const names = new Set(hits.flatMap((hit) => [...hit.names]));
  const matches = MATCHES.filter((match) => tests.every((test) => test(match)));
  return { matches, names, letters: { cast, faced } };
}

/** @typedef {ReturnType<typeof chosen>} Choice */

/**
 * Each thing that the search has found, with its matches in the record. The commonest comes first.
 * @type {(choice: Choice) => Meaning[]}
 */
export function meaningsOf({ matches, names, letters }) {
  /** @type {Record<string, Map<string, Match[]>>} */
  const found = Object.fromEntries(Object.keys(FILTERS).map((filter) => [filter, new Map()]));
  /** @type {(filter: string, value: string, match: Match) => void} */
  const add = (filter, value, match) => {
    const own = found[filter].get(value);
    if (!own) found[filter].set(value, [match]);
    else if (own.at(-1) !== match) own.push(match);
  };
  for (const match of matches.filter(({ apart }) => !apart)) {
    for (const kind of TEXTS) if (names.has(match[kind])) add(kind === "archetype" ? "deck" : kind, match[kind], match);
    for (const kind of CARDS)
      for (let at = 0; letters[kind].size && at < match[kind].length; at++)
        if (letters[kind].has(match[kind][at])) add(kind, cardOf(match[kind][at]), match);
  }
  return Object.entries(found)
    .flatMap(([filter, byValue]) => [...byValue].map(([value, own]) => ({ filter, value, matches: own })))
    .sort((one, other) => other.matches.length - one.matches.length);
}
