// The list of matches. All that the reader has chosen stands in the address.

import { ARCHIVE, linkWith, MATCHES, RECORD } from "./archive.js";
import { chosen, FILTERS, meaningsOf, searchedNames, testOf } from "./choosing.js";
import { address, byId, counted, el, refill } from "./dom.js";
import { drawRecords, matchRecord } from "./records.js";
import { drawReports, REPORTS } from "./reports.js";
import { drawRival } from "./rival.js";
import { matchRow, OWNERS } from "./rows.js";
import { showWhatIsToCome } from "./to_come.js";

/** @typedef {import("./archive.js").Match} Match */
/** @typedef {import("./choosing.js").Choice} Choice */

const PAGE_OF_ROWS = 50;
const MOST_MEANINGS = 6;
const FILTER_WORDS = new Map(Object.entries(FILTERS));
const PANELS = ["records", ...REPORTS.map((name) => `report-${name}`)].map(
  (id) => /** @type {HTMLDetailsElement} */ (byId(id)),
);
const search = /** @type {HTMLInputElement} */ (byId("search"));
const order = /** @type {HTMLSelectElement} */ (byId("order"));
const outcome = /** @type {HTMLSelectElement} */ (byId("outcome"));
let choice = chosen(new URLSearchParams());
/** @type {Match[]} */
let listed = [];
/**
 * The listed matches that count in the statistics.
 * @type {Match[]}
 */
let inRecord = [];

/**
 * Notes the scroll position by a row, since what stands above the rows may have another height next time.
 * @param {Element | null} [row]
 */
function remember(row) {
  const rows = [...byId("rows").children];
  const anchor = row ?? rows.find((each) => each.getBoundingClientRect().bottom > 0);
  const place = address();
  place.set("rows", `${rows.length}`);
  if (anchor && scrollY) {
    place.set("row", `${rows.indexOf(anchor)}`);
    place.set("y", `${anchor.getBoundingClientRect().top}`);
  } else place.delete("row");
  history.replaceState(null, "", `#${place}`);
}

/** @type {import("./rows.js").Aim} */
function aim(link, file, moment) {
  link.setAttribute("href", `${file}#${new URLSearchParams(moment)}`);
  const withTheWayBack = () => {
    remember(link.closest("li"));
    const from = `${decodeURIComponent(location.pathname.split("/").at(-1) || "index.html")}${location.hash}`;
    link.setAttribute("href", `${file}#${new URLSearchParams({ ...moment, from })}`);
  };
  for (const event of ["click", "pointerdown"]) link.addEventListener(event, withTheWayBack);
  return link;
}

/** @param {number} count */
function showMore(count) {
  const shown = byId("rows").children.length;
  byId("rows").append(...listed.slice(shown, shown + count).map((match) => matchRow(match, choice.letters, aim)));
  byId("more").hidden = shown + count >= listed.length;
}

/** @type {(matches: Match[], by: string) => Match[]} */
function sorted(matches, by) {
  if (by === "oldest") return [...matches].reverse();
  const key = /** @type {const} */ (["opponent", "deck", "against", "event", "result"]).find((name) => name === by);
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return key ? [...matches].sort((one, other) => compare(one[key], other[key])) : matches;
}

/** @param {URLSearchParams} place */
function drawFilters(place) {
  const chips = [...FILTER_WORDS]
    .filter(([name]) => place.has(name))
    .map(([name, words]) => {
      const value = name === "run" ? ARCHIVE.runs[Number(place.get(name))]?.name : place.get(name);
      return el("a", { href: linkWith({ [name]: null }), title: "Remove this filter" }, `${words}: ${value} ✕`);
    });
  refill(byId("filters"), ...chips);
}

/**
 * Says what a search's record counts, and offers each thing that it has found as a filter.
 * @param {string} typed
 */
function drawMeanings(typed) {
  const meanings = typed.trim() ? meaningsOf(inRecord, choice) : [];
  byId("meanings").hidden = !meanings.length;
  const links = meanings.slice(0, MOST_MEANINGS).map(({ filter, value }) => {
    const { score } = matchRecord(inRecord.filter(testOf(filter, value)));
    const text = `${FILTER_WORDS.get(filter)}: ${value} (${score})`;
    return el("a", { href: linkWith({ q: null, [filter]: value }) }, text);
  });
  const rest = meanings.length - links.length;
  refill(
    byId("meanings"),
    meanings.length > 1 ? "The figures count all of these together. Choose one:" : "The figures count:",
    ...links,
    rest > 0 && `and ${rest.toLocaleString("en")} more`,
  );
}

function drawCount() {
  const { matches } = choice;
  const bare = matches.filter(({ file }) => !file).length;
  refill(
    byId("count"),
    matches.length < MATCHES.length && `${matches.length.toLocaleString("en")} of `,
    counted(MATCHES.length, "match", "matches"),
    bare > 0 && `, ${bare.toLocaleString("en")} with no replay`,
  );
}

function draw() {
  const place = address();
  if (search.value !== (place.get("q") ?? "")) search.value = place.get("q") ?? "";
  order.value = place.get("sort") ?? "newest";
  outcome.value = place.get("result") ?? "";
  choice = chosen(place);
  listed = sorted(choice.matches, order.value);
  inRecord = choice.matches.filter(({ apart }) => !apart);
  drawFilters(place);
  drawMeanings(search.value);
  drawCount();
  drawRival(place.get("opponent"));
  drawRecords(inRecord);
  drawReports(inRecord);
  refill(byId("rows"));
  showMore(Math.max(Number(place.get("rows")) || 0, PAGE_OF_ROWS));
  const row = place.has("row") ? byId("rows").children[Number(place.get("row"))] : null;
  scrollTo(0, row ? scrollY + row.getBoundingClientRect().top - (Number(place.get("y")) || 0) : 0);
}

/** @param {Record<string, string | null>} change */
function choose(change) {
  history.replaceState(null, "", linkWith(change));
  draw();
}

function openPanels() {
  const open = address().get("open") ?? (innerWidth > 900 ? "records" : "");
  for (const panel of PANELS) {
    panel.open = open.split(" ").includes(panel.id);
    // The click comes before the panel has opened or closed.
    panel.firstElementChild?.addEventListener("click", () => setTimeout(notePanels));
  }
}

function notePanels() {
  const place = address();
  place.set("open", PANELS.flatMap(({ open, id }) => (open ? [id] : [])).join(" "));
  history.replaceState(null, "", `#${place}`);
  drawReports(inRecord);
}

const guessed = RECORD.filter(({ flags }) => flags.includes("owner")).length;
refill(byId("owner"), OWNERS.length === 1 ? `${OWNERS[0]}'s matches` : "Matches");
refill(byId("guessed"), guessed > 0 && `Whose log it is was guessed in ${counted(guessed, "match", "matches")}.`);
byId("report-drafts").hidden = !ARCHIVE.drafts.length;
openPanels();
if (!MATCHES.length) /** @type {HTMLDetailsElement} */ (byId("report-drafts")).open = true;
history.scrollRestoration = "manual";
search.addEventListener("input", () => choose({ q: search.value || null }));
order.addEventListener("change", () => choose({ sort: order.value }));
outcome.addEventListener("change", () => choose({ result: outcome.value || null }));
byId("more").addEventListener("click", () => showMore(PAGE_OF_ROWS * 4));
addEventListener("scrollend", () => remember());
addEventListener("hashchange", draw);
showWhatIsToCome(remember);
draw();
setTimeout(searchedNames);
