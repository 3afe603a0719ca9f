// The list of matches. All that the reader has chosen stands in the address.

import { chosen, FILTERS, linkWith, MATCHES, RECORD } from "./archive.js";
import { address, byId, counted, el, grouped, localTime, marked, refill } from "./dom.js";
import { drawRecords, matchRecord } from "./records.js";

/** @typedef {import("./archive.js").Match} Match */

const PAGE_OF_ROWS = 50;
const RESULTS = new Map(Object.entries({ w: "Won", l: "Lost", d: "Drawn", "-": "No result" }));
const FILTER_NAMES = { opponent: "Opponent", deck: "Deck", against: "Against", format: "Format", month: "Month" };
const OWNERS = [...grouped(RECORD, ({ player }) => player).keys()];
const search = /** @type {HTMLInputElement} */ (byId("search"));
const order = /** @type {HTMLSelectElement} */ (byId("order"));
/** @type {Match[]} */
let listed = [];

/** @type {(match: Match, flag: string, value: string) => HTMLElement} */
const flagged = (match, flag, value) =>
  marked(value, !value || value === "Unknown" ? "unknown" : match.flags.includes(flag) ? "estimated" : "exact");

/** @param {Match} match */
const theirDeck = ({ against }) => marked(against, against === "Unknown" ? "unknown" : "estimated");

function remember() {
  const place = address();
  place.set("rows", `${byId("rows").children.length}`);
  place.set("y", `${Math.round(scrollY)}`);
  history.replaceState(null, "", `#${place}`);
}

/** @param {Match} match */
function row(match) {
  const [won, lost] = ["w", "l"].map((kind) => match.games.filter(([result]) => result === kind).length);
  const result = match.flags.includes("disputed") && match.result === "-" ? "Disputed" : RESULTS.get(match.result);
  const link = match.apart
    ? el("a", { href: match.file, class: "result is--" }, `Score ${won}–${lost}`)
    : el("a", { href: match.file, class: `result is-${match.result}` }, `${result} ${won}–${lost}`);
  const aim = () => {
    remember();
    const from = `${decodeURIComponent(location.pathname.split("/").at(-1) || "index.html")}${location.hash}`;
    link.setAttribute("href", `${match.file}#${new URLSearchParams({ from })}`);
  };
  for (const event of ["click", "pointerdown"]) link.addEventListener(event, aim);
  const event = [match.event, match.round && `round ${match.round}`].filter(Boolean).join(", ");
  const notes = [
    match.flags.includes("exact") ? "exact" : "estimated",
    match.flags.includes("disputed") && "disputed",
    match.apart && "not in the record",
  ];
  return el(
    "li",
    {},
    link,
    el(
      "span",
      { class: "opponent" },
      (OWNERS.length > 1 || match.apart) && `${match.player} `,
      "vs ",
      el("a", { href: `#${new URLSearchParams({ opponent: match.opponent })}` }, match.opponent),
    ),
    el(
      "span",
      { class: "decks" },
      flagged(match, "deck", match.deck),
      " vs ",
      theirDeck(match),
      match.theirCards && el("small", { class: "quiet" }, ` ${match.theirCards}`),
    ),
    el("small", { class: "when quiet" }, flagged(match, "date", localTime(match.moment))),
    el(
      "small",
      { class: "event quiet" },
      !event.includes(match.format) && flagged(match, "format", match.format),
      event && ` ${event}`,
      ` · ${notes.filter(Boolean).join(", ")}`,
    ),
  );
}

/** @param {number} count */
function showMore(count) {
  const shown = byId("rows").children.length;
  byId("rows").append(...listed.slice(shown, shown + count).map(row));
  byId("more").hidden = shown + count >= listed.length;
}

/** @type {(opponent: string | null) => void} */
function drawRival(opponent) {
  const matches = RECORD.filter((match) => match.opponent === opponent);
  byId("rival").hidden = !matches.length;
  if (!matches.length) return;
  const [last] = matches;
  refill(
    byId("rival"),
    el("h2", {}, `${matchRecord(matches).score} against ${opponent}`),
    el(
      "p",
      {},
      "They last played ",
      theirDeck(last),
      last.theirCards && ` (${last.theirCards})`,
      last.moment && `, on ${localTime(last.moment)}`,
      ".",
    ),
  );
}

/** @type {(matches: Match[], by: string) => Match[]} */
function sorted(matches, by) {
  if (by === "oldest") return [...matches].reverse();
  const key = /** @type {const} */ (["opponent", "deck", "against", "event", "result"]).find((name) => name === by);
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return key ? [...matches].sort((one, other) => compare(one[key], other[key])) : matches;
}

function draw() {
  const place = address();
  if (search.value !== (place.get("q") ?? "")) search.value = place.get("q") ?? "";
  order.value = place.get("sort") ?? "newest";
  const matches = chosen(place);
  listed = sorted(matches, order.value);
  const chips = FILTERS.filter((name) => place.has(name)).map((name) =>
    el(
      "a",
      { href: linkWith({ [name]: null }), title: "Remove this filter" },
      `${FILTER_NAMES[name]}: ${place.get(name)} ✕`,
    ),
  );
  refill(byId("filters"), ...chips);
  refill(
    byId("count"),
    (matches.length < MATCHES.length ? `${matches.length.toLocaleString("en")} of ` : "") +
      counted(MATCHES.length, "match", "matches"),
  );
  drawRival(place.get("opponent"));
  drawRecords(matches.filter(({ apart }) => !apart));
  refill(byId("rows"));
  showMore(Math.max(Number(place.get("rows")) || 0, PAGE_OF_ROWS));
  scrollTo(0, Number(place.get("y")) || 0);
}

/** @param {Record<string, string | null>} change */
function choose(change) {
  history.replaceState(null, "", linkWith(change));
  draw();
}

const guessed = RECORD.filter(({ flags }) => flags.includes("owner")).length;
refill(byId("owner"), OWNERS.length === 1 ? `${OWNERS[0]}'s matches` : "Matches");
refill(byId("guessed"), guessed > 0 && `Whose log it is was guessed in ${counted(guessed, "match", "matches")}.`);
/** @type {HTMLDetailsElement} */ (byId("records")).open = innerWidth > 900;
history.scrollRestoration = "manual";
search.addEventListener("input", () => choose({ q: search.value || null }));
order.addEventListener("change", () => choose({ sort: order.value }));
byId("more").addEventListener("click", () => showMore(PAGE_OF_ROWS * 4));
addEventListener("scrollend", remember);
addEventListener("hashchange", draw);
draw();
