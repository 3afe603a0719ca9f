// One row of the list of matches.

import { cardOf, RECORD } from "./archive.js";
import { el, grouped, marked } from "./dom.js";

/** @typedef {import("./archive.js").Match} Match */
/** @typedef {import("./choosing.js").Choice["letters"]} Letters */
/** @typedef {(link: HTMLElement, file: string, place: Record<string, string>) => HTMLElement} Aim */

export const OWNERS = [...grouped(RECORD, ({ player }) => player).keys()];
const RESULTS = new Map(Object.entries({ w: "Won", l: "Lost", d: "Drawn", "-": "No result" }));
const MOST_CASTS = 3;

/**
 * A value, marked as an estimate if the match has this flag.
 * @type {(match: Match, flag: string, value: string) => HTMLElement}
 */
function flagged(match, flag, value) {
  if (!value || value === "Unknown") return marked(value, "unknown");
  return marked(value, match.flags.includes(flag) ? "estimated" : "exact");
}

/** @param {Match} match */
export const theirDeck = ({ against }) => marked(against, against === "Unknown" ? "unknown" : "estimated");

/**
 * Who cast the cards that were asked for, and in which games.
 * @type {(match: Match, letters: Letters) => {game: string, cast: string, by: string}[]}
 */
function castsIn({ games, player, opponent }, letters) {
  const casts = [];
  for (const { number, cast, faced } of games) {
    const game = `${number}`;
    for (const letter of cast) {
      if (letters.cast[letter.charCodeAt(0)]) casts.push({ game, cast: cardOf(letter), by: player });
    }
    for (const letter of faced) {
      if (letters.faced[letter.charCodeAt(0)]) casts.push({ game, cast: cardOf(letter), by: opponent });
    }
  }
  return casts;
}

/** @param {Match} match */
function resultOf(match) {
  const won = match.games.filter(({ result }) => result === "w").length;
  const lost = match.games.filter(({ result }) => result === "l").length;
  const result = match.flags.includes("disputed") && match.result === "-" ? "Disputed" : RESULTS.get(match.result);
  const tag = match.file ? "a" : "span";
  if (match.apart) return el(tag, { class: "result is--" }, `Score ${won}–${lost}`);
  return el(tag, { class: `result is-${match.result}` }, `${result} ${won}–${lost}`);
}

/** @param {Match} match */
function notesOn({ file, flags, apart }) {
  const evidence = flags.includes("exact") ? "exact" : "estimated";
  const notes = [file ? evidence : "no replay", flags.includes("disputed") && "disputed", apart && "not in the record"];
  return notes.filter(Boolean).join(", ");
}

/** @type {(match: Match, letters: Letters, aim: Aim) => HTMLElement} */
export function matchRow(match, letters, aim) {
  const casts = castsIn(match, letters);
  const result = resultOf(match);
  const castLinks = casts
    .slice(0, MOST_CASTS)
    .map((cast) => aim(el("a", {}, `Game ${cast.game}: ${cast.by} played ${cast.cast}`), match.file, cast));
  return el(
    "li",
    {},
    match.file ? aim(result, match.file, casts[0] ?? {}) : result,
    el(
      "span",
      { class: "opponent" },
      (OWNERS.length > 1 || match.apart) && `${match.player} `,
      "vs ",
      el("a", { href: `#${new URLSearchParams({ opponent: match.opponent })}` }, match.opponent),
    ),
    match.file &&
      el(
        "span",
        { class: "decks" },
        flagged(match, "deck", match.deck),
        " vs ",
        theirDeck(match),
        match.theirCards && el("small", { class: "quiet" }, ` ${match.theirCards}`),
      ),
    el("small", { class: "when quiet" }, flagged(match, "date", match.when)),
    el(
      "small",
      { class: "event quiet" },
      !match.event.includes(match.format) && flagged(match, "format", match.format),
      match.event && ` ${match.event}`,
      ` · ${notesOn(match)}`,
    ),
    casts.length > 0 &&
      el(
        "small",
        { class: "casts" },
        ...castLinks,
        casts.length > MOST_CASTS && `and ${casts.length - MOST_CASTS} more`,
      ),
  );
}
