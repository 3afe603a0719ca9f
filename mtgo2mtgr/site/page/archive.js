// The rows that site/index_page.py writes, and picking some of them.

import { pageData } from "./dom.js";

/** @typedef {[result: string, number: number, onThePlay: boolean | null, mulligans: number | null]} GameRow */
/** @typedef {[file: string, moment: string, result: string, games: GameRow[], texts: number[], cards: number[]]} Row */

export const ARCHIVE = /** @type {{rows: Row[], words: string[]}} */ (pageData());
const FOLDED = ARCHIVE.words.map((word) => word.toLowerCase());

/** @param {Row} row */
function matchOf([file, moment, result, games, texts, cards]) {
  const [player, opponent, format, event, round, deck, against, , ownCards, theirCards, flags] = texts.map(
    (at) => ARCHIVE.words[at],
  );
  const month = moment.slice(0, 7) || "Unknown";
  const words = cards.concat(texts.slice(0, -1));
  return {
    file,
    moment,
    month,
    result,
    games,
    player,
    opponent,
    format: format || "Unknown",
    event,
    round,
    deck,
    against,
    ownCards,
    theirCards,
    flags,
    apart: flags.includes("apart"),
    words,
  };
}

/** @typedef {ReturnType<typeof matchOf>} Match */

export const MATCHES = ARCHIVE.rows
  .map(matchOf)
  .sort((one, other) => Number(one.moment < other.moment) - Number(one.moment > other.moment));
/** Those that count: the owner did not play in the others. */
export const RECORD = MATCHES.filter(({ apart }) => !apart);
export const FILTERS = /** @type {const} */ (["opponent", "deck", "against", "format", "month"]);

/**
 * The newest first. A search is tried as a phrase, and if nothing has that, word by word.
 * @param {URLSearchParams} place
 */
export function chosen(place) {
  const phrase = (place.get("q") ?? "").trim().toLowerCase();
  const terms = FOLDED.some((word) => word.includes(phrase)) ? [phrase] : phrase.split(/\s+/);
  const hits = terms.filter(Boolean).map((term) => FOLDED.map((word) => word.includes(term)));
  const filters = FILTERS.filter((name) => place.has(name)).map((name) => ({ name, value: place.get(name) }));
  return MATCHES.filter(
    (match) =>
      filters.every(({ name, value }) => match[name] === value) &&
      hits.every((hit) => match.words.some((at) => hit[at])),
  );
}

/** @type {(change: Record<string, string | null>) => string} */
export function linkWith(change) {
  const place = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries({ rows: null, y: null, ...change })) {
    if (value === null) place.delete(name);
    else place.set(name, value);
  }
  return `#${place}`;
}
