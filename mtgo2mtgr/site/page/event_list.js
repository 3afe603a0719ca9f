// Searching an event's matches. The page's data has the words of each row.

import { address, byId, counted, pageData, refill } from "./dom.js";
import { folded, termsOf } from "./search.js";

const WORDS = /** @type {string[][]} */ (pageData()).map((words) => words.map(folded));
const ROWS = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".matches > li")]);
const ROUND = /\b(?:round|week|r) ?0*(\d+)\b/i;
const search = /** @type {HTMLInputElement} */ (byId("search"));

function draw() {
  // "round 1" is one term, and is not the start of "round 10".
  const round = ROUND.exec(search.value);
  const terms = termsOf(search.value.replace(ROUND, ""), WORDS.flat());
  for (const [at, row] of ROWS.entries()) {
    const isInRound = !round || WORDS[at].includes(`round ${round[1]}`);
    row.hidden = !isInRound || !terms.every((term) => WORDS[at].some((word) => word.includes(term)));
  }
  const shown = ROWS.filter((row) => !row.hidden).length;
  refill(byId("count"), shown < ROWS.length && `${shown} of `, counted(ROWS.length, "match", "matches"));
}

function onSearch() {
  history.replaceState(null, "", `#${new URLSearchParams({ q: search.value })}`);
  const from = new URLSearchParams({ from: `Match_list.html${location.hash}` });
  for (const link of document.querySelectorAll("a.replay")) /** @type {HTMLAnchorElement} */ (link).hash = `${from}`;
  draw();
}

search.addEventListener("input", onSearch);
search.value = address().get("q") ?? "";
onSearch();
