// The data that site/index_page.py writes. A list of cards is a text, with a letter for each card.

import { localTime, pageData } from "./dom.js";

/**
 * A game from MTGO's history has nothing but its result.
 * @typedef {[result: string, number?: number, onThePlay?: boolean | null, mulligans?: number | null, cast?: string,
 *   faced?: string, handSize?: number | null, view?: [opening: string, drawn: string, lands: number] | null,
 *   sideboarded?: [card: string, change: number][]]} GameRow
 */
/**
 * @typedef {[file: string, moment: string, result: string, games: GameRow[], texts: number[], run?: number | null,
 *   secondsUsed?: [own: number, theirs: number] | null, lostOnTime?: boolean]} Row
 */
/** @typedef {{name: string, deck: string, trophy: boolean, estimated: boolean}} Run */
/**
 * @typedef {object} Archive
 * @property {Row[]} rows
 * @property {string[]} words
 * @property {string[]} cards
 * @property {string} basics
 * @property {Run[]} runs
 * @property {[opponent: number, cards: string][]} lastSeen
 * @property {{file: string, moment: string, set: string, score: string}[]} drafts
 * @property {{matches: number, since: number}} [toCome] while converting goes on; `since` is a time in seconds
 */

export const ARCHIVE = /** @type {Archive} */ (pageData());
const FIRST_LETTER = 0x100;

/** @param {string} letter */
export const cardOf = (letter) => ARCHIVE.cards[letter.charCodeAt(0) - FIRST_LETTER];

/** @param {number} number */
export const letterOf = (number) => String.fromCharCode(FIRST_LETTER + number);

/** @param {GameRow} row */
function gameOf([result, number, onThePlay, mulligans, cast = "", faced = "", handSize, view, sideboarded]) {
  const hand = view ? { opening: view[0], drawn: view[1], lands: view[2] } : null;
  return { result, number, onThePlay, mulligans, cast, faced, handSize, hand, sideboarded };
}

/** @param {Row} row */
function matchOf([file, moment, result, gameRows, texts, run, secondsUsed, lostOnTime]) {
  const [flags, player, opponent, format, event, round, deck = "", archetype = "", against = "", theirCards = ""] =
    texts.map((at) => ARCHIVE.words[at]);
  const games = gameRows.map(gameOf);
  const when = localTime(moment);
  return {
    file,
    moment,
    when,
    month: when.slice(0, 7) || "Unknown",
    result,
    games,
    player,
    opponent,
    format: format || "Unknown",
    event: [event, round && `round ${round}`].filter(Boolean).join(", "),
    deck,
    archetype,
    against,
    theirCards,
    flags,
    apart: flags.includes("apart"),
    run: run ?? -1,
    secondsUsed,
    lostOnTime,
    cast: games.map((game) => game.cast).join(""),
    faced: games.map((game) => game.faced).join(""),
  };
}

/** @typedef {ReturnType<typeof matchOf>} Match */

/** The newest first. One with no `file` has no replay. */
export const MATCHES = ARCHIVE.rows
  .map(matchOf)
  .sort((one, other) => Number(one.moment < other.moment) - Number(one.moment > other.moment));
/** Those that count: the owner did not play in the others. */
export const RECORD = MATCHES.filter(({ apart }) => !apart);

/** @type {(change: Record<string, string | null>) => string} */
export function linkWith(change) {
  const place = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries({ rows: null, row: null, y: null, ...change })) {
    if (value === null) place.delete(name);
    else place.set(name, value);
  }
  return `#${place}`;
}
