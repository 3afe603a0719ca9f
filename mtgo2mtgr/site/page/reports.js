// The reports on the matches that are listed, counted as export/reports.py counts them.

import { ARCHIVE, cardOf, linkWith, RECORD } from "./archive.js";
import { byId, counted, el, grouped, localTime, marked, refill } from "./dom.js";
import { matchRecord, recordOf, resultCounts } from "./records.js";

/** @typedef {import("./archive.js").Match} Match */
/** @typedef {Record<string, number>} Counts */
/** @typedef {import("./dom.js").Child} Cell */

const FEWEST = 5;
const FIRST_ROWS = 15;
const ANY_LANDS = -1;

/** The results of the games or matches that have something in common, such as a card. */
class Samples {
  /** @type {Map<string, Counts>} */
  counts = new Map();

  /** @type {(key: string, result: string) => void} */
  add(key, result) {
    const counts = this.counts.get(key) ?? resultCounts();
    counts[result]++;
    this.counts.set(key, counts);
  }

  /** @param {string} key */
  played(key) {
    const { w = 0, l = 0, d = 0 } = this.counts.get(key) ?? {};
    return w + l + d;
  }

  /** @param {string} key */
  cell(key) {
    if (!this.played(key)) return "";
    const { played, score, rate, interval } = recordOf(this.counts.get(key) ?? resultCounts());
    return el(
      "span",
      {},
      score,
      el("small", { class: "quiet" }, played < FEWEST ? " too few" : ` ${rate} (${interval})`),
    );
  }
}

/** @type {(one: string, other: string) => number} */
const byName = (one, other) => Number(one > other) - Number(one < other);

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** @type {<T>(headings: string[], rows: T[], cellsOf: (row: T) => Cell[], most?: number) => HTMLElement} */
function table(headings, rows, cellsOf, most = FIRST_ROWS) {
  const lines = rows.slice(0, most).map((row) => {
    const [first, ...rest] = cellsOf(row);
    return el("tr", {}, el("th", { scope: "row" }, first), ...rest.map((cell) => el("td", {}, cell)));
  });
  const heading = el("tr", {}, ...headings.map((title) => el("th", {}, title)));
  const holder = el("div", {}, rows.length > 0 && el("table", {}, heading, ...lines));
  const showMore = () => holder.replaceWith(table(headings, rows, cellsOf, most * 10));
  if (rows.length > most)
    holder.append(el("button", { onclick: showMore }, `Show more of ${counted(rows.length, "row")}`));
  return holder;
}

/** @type {(matches: Match[], exact?: number) => HTMLElement} */
function basis(matches, exact) {
  const withHands = exact === undefined ? "" : `, ${exact.toLocaleString("en")} with an exact replay`;
  return el("p", { class: "quiet" }, `From ${counted(matches.length, "match", "matches")}${withHands}.`);
}

/** @param {Match[]} matches */
const withAHand = (matches) => matches.filter(({ games }) => games.some(({ hand }) => hand)).length;

/** @param {Match[]} matches */
function cardsReport(matches) {
  const cast = new Samples();
  const faced = new Samples();
  const drawn = new Samples();
  const opening = new Samples();
  for (const game of matches.flatMap(({ games }) => games)) {
    for (const letter of game.cast) cast.add(letter, game.result);
    for (const letter of game.faced) faced.add(letter, game.result);
    for (const letter of game.hand?.opening ?? "") opening.add(letter, game.result);
    for (const letter of game.hand?.drawn ?? "") drawn.add(letter, game.result);
  }
  /** @type {(letters: Iterable<string>, samples: Samples) => string[]} */
  const ranked = (letters, samples) =>
    [...new Set(letters)]
      .filter((letter) => !ARCHIVE.basics.includes(letter))
      .sort((one, other) => samples.played(other) - samples.played(one) || byName(cardOf(one), cardOf(other)));
  /** @type {(filter: string, letter: string) => HTMLElement} */
  const link = (filter, letter) => el("a", { href: linkWith({ [filter]: cardOf(letter) }) }, cardOf(letter));
  return [
    basis(matches, withAHand(matches)),
    table(
      ["Your card", "Cast", "Drawn", "Opening hand"],
      ranked([...cast.counts.keys(), ...drawn.counts.keys()], cast),
      (letter) => [link("cast", letter), cast.cell(letter), drawn.cell(letter), opening.cell(letter)],
    ),
    table(["Their card", "Cast"], ranked(faced.counts.keys(), faced), (letter) => [
      link("faced", letter),
      faced.cell(letter),
    ]),
  ];
}

/** @param {Match[]} matches */
function matchupsReport(matches) {
  const whole = new Samples();
  const games = new Samples();
  for (const match of matches) {
    const key = `${match.deck}\n${match.against}`;
    whole.add(key, match.result);
    for (const { result } of match.games) games.add(key, result);
  }
  const keys = [...whole.counts.keys()].sort(
    (one, other) => whole.played(other) - whole.played(one) || byName(one, other),
  );
  /** @param {string} key */
  const cellsOf = (key) => {
    const [deck, against] = key.split("\n");
    return [el("a", { href: linkWith({ deck, against }) }, `${deck} vs ${against}`), whole.cell(key), games.cell(key)];
  };
  return [basis(matches), table(["Matchup", "Matches", "Games"], keys, cellsOf)];
}

/** @param {Match[]} matches */
function sideboardReport(matches) {
  const known = matches.filter(({ games }) => games.some(({ sideboarded }) => sideboarded));
  const changes = known.flatMap(({ against, games }) =>
    games.flatMap(({ sideboarded, result }) =>
      (sideboarded ?? []).map(([letter, change]) => ({ against, card: cardOf(letter), change, result })),
    ),
  );
  const samples = new Samples();
  /** @param {(typeof changes)[number]} each */
  const keyOf = ({ against, card, change }) => `${against}\n${change < 0}\n${card}`;
  for (const each of changes) samples.add(keyOf(each), each.result);
  const rows = [...grouped(changes, keyOf).values()].sort(
    (one, other) =>
      byName(one[0].against, other[0].against) ||
      Math.sign(other[0].change) - Math.sign(one[0].change) ||
      other.length - one.length ||
      byName(one[0].card, other[0].card),
  );
  /** @param {typeof changes} same */
  const cellsOf = (same) => {
    const [{ against, card, change }] = same;
    const copies = Number(mean(same.map((each) => Math.abs(each.change))).toFixed(1));
    return [`${against}: ${change < 0 ? "out" : "in"} ${copies} ${card}`, samples.cell(keyOf(same[0]))];
  };
  return [basis(known, known.length), table(["Against", "Games"], rows, cellsOf)];
}

/** @param {Match[]} matches */
function handsReport(matches) {
  const samples = new Samples();
  for (const { result, handSize, hand } of matches.flatMap(({ games }) => games)) {
    if (handSize == null) continue;
    samples.add(`${handSize} ${ANY_LANDS}`, result);
    if (hand) samples.add(`${handSize} ${hand.lands}`, result);
  }
  const rows = [...samples.counts.keys()].map((key) => key.split(" ").map(Number));
  rows.sort((one, other) => other[0] - one[0] || one[1] - other[1]);
  /** @param {number[]} row */
  const cellsOf = ([size, lands]) => [
    `${counted(size, "card")}, ${lands === ANY_LANDS ? "any lands" : counted(lands, "land")}`,
    samples.cell(`${size} ${lands}`),
  ];
  return [basis(matches, withAHand(matches)), table(["Hand", "Games"], rows, cellsOf)];
}

/** @param {Match[]} matches */
function clockReport(matches) {
  const samples = new Samples();
  for (const { deck, result } of matches) samples.add(deck, result);
  const rows = [...grouped(matches, ({ deck }) => deck)];
  rows.sort((one, other) => other[1].length - one[1].length || byName(one[0], other[0]));
  /** @param {[string, Match[]]} row */
  const cellsOf = ([deck, own]) => {
    const timed = own.flatMap(({ secondsUsed }) => (secondsUsed ? [secondsUsed] : []));
    const minutes = [0, 1].map((seat) => (timed.length ? (mean(timed.map((used) => used[seat])) / 60).toFixed(1) : ""));
    const onTime = [true, false].map((lost) => `${own.filter(({ lostOnTime }) => lostOnTime === lost).length}`);
    return [deck, samples.cell(deck), ...minutes, ...onTime];
  };
  const headings = ["Your deck", "Matches", "Minutes", "Theirs", "Lost on time", "Won on time"];
  return [basis(matches, matches.filter(({ secondsUsed }) => secondsUsed).length), table(headings, rows, cellsOf)];
}

/**
 * A run counts whole if one of its matches is listed.
 * @param {Match[]} matches
 */
function runsReport(matches) {
  const members = grouped(RECORD, ({ run }) => run);
  const numbers = [...new Set(matches.map(({ run }) => run))].filter((run) => run >= 0).sort((a, b) => b - a);
  const trophies = numbers.map((run) => ARCHIVE.runs[run]).filter(({ trophy }) => trophy);
  const unsure = trophies.filter(({ estimated }) => estimated).length;
  /** @param {number} run */
  const cellsOf = (run) => {
    const { name, deck, trophy, estimated } = ARCHIVE.runs[run];
    const own = members.get(run) ?? [];
    const title = [own.at(-1)?.when.slice(0, 10), name, deck && `with ${deck}`].filter(Boolean).join(" ");
    const score = marked(matchRecord(own).score, estimated ? "estimated" : "exact");
    return [el("a", { href: `#run=${run}` }, title), el("span", {}, score, trophy && " trophy")];
  };
  const count = `${counted(trophies.length, "trophy", "trophies")}${unsure ? `, ${unsure} in runs that are estimated` : ""}.`;
  return [el("p", {}, count), table(["Run or event", "Record"], numbers, cellsOf)];
}

function draftsReport() {
  /** @param {(typeof ARCHIVE.drafts)[number]} draft */
  const cellsOf = ({ file, moment, set, score }) => [
    el("a", { href: file }, `${localTime(moment)} ${set}`.trim() || "Draft"),
    score && marked(score, "estimated"),
  ];
  return [table(["Draft", "Record"], [...ARCHIVE.drafts].reverse(), cellsOf)];
}

/** @type {Record<string, (matches: Match[]) => HTMLElement[]>} */
const OF_REPLAYS = {
  cards: cardsReport,
  matchups: matchupsReport,
  sideboard: sideboardReport,
  hands: handsReport,
  clock: clockReport,
};
export const REPORTS = ["runs", "drafts", ...Object.keys(OF_REPLAYS)];

/**
 * Only those that are open, since a large archive takes a while to count.
 * @param {Match[]} matches
 */
export function drawReports(matches) {
  for (const name of REPORTS) {
    const holder = /** @type {HTMLDetailsElement} */ (byId(`report-${name}`));
    const [summary] = holder.children;
    if (!holder.open) refill(holder, summary);
    else if (name === "runs") refill(holder, summary, ...runsReport(matches));
    else if (name === "drafts") refill(holder, summary, ...draftsReport());
    else refill(holder, summary, ...OF_REPLAYS[name](matches.filter(({ file }) => file)));
  }
}
