// The statistics of the matches that are listed, counted as export/statistics.py counts them.

import { linkWith } from "./archive.js";
import { byId, counted, el, grouped, marked, refill, svg } from "./dom.js";

/** @typedef {import("./archive.js").Match} Match */

const Z = 1.96;
const MOST_ROWS = 12;
const MOST_MONTHS = 48;
/** @type {Record<string, (match: Match) => string>} */
const NAME_OF = {
  against: (match) => match.against,
  deck: (match) => match.deck,
  format: (match) => match.format,
  opponent: (match) => match.opponent,
};

/** @type {() => Record<string, number>} */
export const resultCounts = () => ({ w: 0, l: 0, d: 0, "-": 0 });

/**
 * A score with its rate, and Wilson's 95% interval for that rate.
 * @param {Record<string, number>} counts by result
 */
export function recordOf({ w: won, l: lost, d: drawn }) {
  const played = won + lost + drawn;
  const reach = Z * Math.sqrt((won * (played - won)) / played + Z ** 2 / 4);
  /** @param {number} offset */
  const bound = (offset) => Math.abs(Math.round((100 * (won + Z ** 2 / 2 + offset)) / (played + Z ** 2)));
  const score = drawn ? `${won}–${lost}–${drawn}` : `${won}–${lost}`;
  const share = won / played;
  return {
    played,
    score,
    share,
    rate: played ? `${Math.round(100 * share)}%` : "",
    interval: played ? `${bound(-reach)}–${bound(reach)}%` : "",
  };
}

/** Counts results. Lists are counted again at each letter of a search, and plain fields are the quickest. */
class Tally {
  w = 0;
  l = 0;
  d = 0;

  /** @param {string} result */
  add(result) {
    if (result === "w") this.w++;
    else if (result === "l") this.l++;
    else if (result === "d") this.d++;
  }

  get record() {
    return recordOf({ w: this.w, l: this.l, d: this.d });
  }
}

/** @param {Match[]} matches */
export function matchRecord(matches) {
  const tally = new Tally();
  for (const match of matches) tally.add(match.result);
  return tally.record;
}

/** @param {Match[]} matches */
function gameRecords(matches) {
  const tallies = {
    all: new Tally(),
    onThePlay: new Tally(),
    onTheDraw: new Tally(),
    first: new Tally(),
    sideboarded: new Tally(),
    kept: new Tally(),
    mulliganed: new Tally(),
  };
  for (const match of matches) {
    for (const { result, number, onThePlay, mulligans } of match.games) {
      tallies.all.add(result);
      if (onThePlay === true) tallies.onThePlay.add(result);
      if (onThePlay === false) tallies.onTheDraw.add(result);
      if (number === 1) tallies.first.add(result);
      if (number && number > 1) tallies.sideboarded.add(result);
      if (mulligans === 0) tallies.kept.add(result);
      if (mulligans) tallies.mulliganed.add(result);
    }
  }
  return tallies;
}

/** @param {Match[]} matches */
function gameRecord(matches) {
  const tally = new Tally();
  for (const match of matches) for (const game of match.games) tally.add(game.result);
  return tally.record;
}

/** @param {Match[]} matches */
function drawTiles(matches) {
  const games = gameRecords(matches);
  const records = {
    Matches: matchRecord(matches),
    Games: games.all.record,
    "On the play": games.onThePlay.record,
    "On the draw": games.onTheDraw.record,
    "Game 1": games.first.record,
    Sideboarded: games.sideboarded.record,
    "No mulligan": games.kept.record,
    "After a mulligan": games.mulliganed.record,
  };
  const tiles = Object.entries(records).map(([name, { score, rate, interval }]) =>
    el(
      "li",
      {},
      el("span", { class: "quiet" }, name),
      el("b", {}, rate || "–"),
      el("span", {}, score),
      el("small", { class: "quiet" }, interval),
    ),
  );
  refill(byId("tiles"), ...tiles);
  const replays = matches.filter(({ file }) => file).length;
  const basis = `The figures by play or draw, game, mulligans and deck rest on the ${counted(replays, "match", "matches")} with a replay.`;
  refill(byId("basis"), replays < matches.length && basis);
}

/** @param {Match[]} matches */
function drawChart(matches) {
  const months = [...grouped(matches, ({ month }) => month)]
    .filter(([month]) => month !== "Unknown")
    .slice(0, MOST_MONTHS)
    .reverse();
  const records = months.map(([month, all]) => ({ month, ...matchRecord(all) })).filter(({ played }) => played);
  const width = 92 / Math.max(records.length, 6);
  const bars = records.map(({ month, share, score, rate }, at) => {
    const x = `${7 + at * width}%`;
    const text = `${month}: ${rate}, ${score}`;
    return svg(
      "a",
      { href: linkWith({ month }), "aria-label": text },
      svg("title", {}, text),
      svg("rect", { x, width: `${width * 0.85}%`, y: 6, height: 80, class: "track" }),
      svg("rect", { x, width: `${width * 0.85}%`, y: 86 - 80 * share, height: 80 * share }),
      at % Math.ceil(records.length / 4) === 0 && at * width < 80 && svg("text", { x, y: 101 }, month),
    );
  });
  const half = [svg("line", { x1: "7%", x2: "100%", y1: 46, y2: 46 }), svg("text", { x: 0, y: 50 }, "50%")];
  refill(byId("chart"), ...bars, ...half);
  byId("months").hidden = !records.length;
}

/** @type {(matches: Match[], kind: "against" | "deck" | "format" | "opponent", rows?: number) => void} */
function drawTable(matches, kind, rows = MOST_ROWS) {
  const groups = [...grouped(matches, NAME_OF[kind])].sort((one, other) => other[1].length - one[1].length);
  const lines = groups.slice(0, rows).map(([name, all]) => {
    const { score, rate, interval } = matchRecord(all);
    const guessed = name !== "Unknown" && (kind === "against" || all.some(({ flags }) => flags.includes(kind)));
    const link = el("a", { href: linkWith({ [kind]: name }) }, marked(name, guessed ? "estimated" : "exact"));
    return el(
      "tr",
      {},
      el("th", { scope: "row" }, link),
      el("td", {}, score),
      el("td", {}, rate),
      el("td", { class: "quiet" }, interval),
      el("td", {}, gameRecord(all).score),
    );
  });
  const more = el(
    "button",
    { onclick: () => drawTable(matches, kind, rows * 10) },
    `Show more of ${counted(groups.length, "row")}`,
  );
  const heading = el(
    "tr",
    {},
    ...["", "Matches", "Won", "95%", "Games"].map((title) => el(title ? "th" : "td", {}, title)),
  );
  refill(byId(`by-${kind}`), el("table", {}, heading, ...lines), groups.length > rows && more);
}

/** @param {Match[]} matches */
export function drawRecords(matches) {
  drawTiles(matches);
  drawChart(matches);
  const replays = matches.filter(({ file }) => file);
  drawTable(replays, "against");
  drawTable(replays, "deck");
  drawTable(matches, "format");
  drawTable(matches, "opponent");
}
