// Stepping through a draft. site/draft_pages.py writes its data.

import { address, byId, counted, el, grouped, localTime, pageData, refill } from "./dom.js";

/** @typedef {{pack: number, number: number, cards: string[], picked: number[], cameRound: number[] | null}} Pick */
/** @typedef {{cost: string, types: string, colors: string, manaValue: number}} CardFace */
/** @typedef {{file: string, opponent: string, result: string | null, score: string}} Played */
/**
 * @typedef {object} Draft
 * @property {string} file
 * @property {string} home
 * @property {string} moment
 * @property {string} score
 * @property {string[]} pod
 * @property {Played[]} matches
 * @property {Pick[]} picks
 * @property {[string, CardFace][]} faces
 */

const DRAFT = /** @type {Draft} */ (pageData());
const FACES = new Map(DRAFT.faces);
const COLUMNS = { W: "White", U: "Blue", B: "Black", R: "Red", G: "Green", gold: "Multicolored", C: "Other" };
const slider = /** @type {HTMLInputElement} */ (byId("slider"));

/** @param {string} name */
const faceOf = (name) => /** @type {CardFace} */ (FACES.get(name));

/** @param {string} name */
function frameOf(name) {
  const { colors, types } = faceOf(name);
  if (!colors || /\bLand\b/.test(types)) return "C";
  return colors.length > 1 ? "gold" : colors;
}

/** @type {(name: string, note?: string, isPicked?: boolean) => HTMLElement} */
function card(name, note = "", isPicked = false) {
  const { cost, types } = faceOf(name);
  return el(
    "li",
    { style: `--frame:var(--${frameOf(name)})`, class: isPicked && "picked" },
    el("b", {}, name.replace(/^mtgo:/, "Unnamed card ")),
    el("small", { class: "quiet" }, `${cost.replace(/[{}]/g, "")} ${types}`),
    note && el("small", {}, note),
  );
}

/** @param {Pick} pick */
function drawPack({ pack, number, cards, picked, cameRound }) {
  const tiles = cards.map((name, at) => {
    if (picked.includes(at)) return card(name, "✓ Picked", true);
    return card(name, cameRound?.includes(at) ? "↻ Came round again" : "");
  });
  refill(byId("pick"), `Pack ${pack}, pick ${number}`);
  refill(byId("pack"), ...tiles);
}

/** @param {Pick[]} picks */
function drawPool(picks) {
  const pool = picks.flatMap(({ cards, picked }) => picked.map((at) => cards[at]));
  pool.sort((one, other) => faceOf(one).manaValue - faceOf(other).manaValue || one.localeCompare(other));
  const byFrame = grouped(pool, frameOf);
  const columns = Object.entries(COLUMNS).map(([frame, title]) => {
    const own = byFrame.get(frame);
    if (!own) return null;
    const tiles = own.map((name) => card(name));
    return el("section", {}, el("h3", {}, `${title} (${own.length})`), el("ul", { class: "cards" }, ...tiles));
  });
  refill(byId("pool-title"), `The pool so far: ${counted(pool.length, "card")}`);
  refill(byId("pool"), ...columns);
}

/** @param {number} wanted */
function go(wanted) {
  const at = Math.max(Math.min(wanted, DRAFT.picks.length - 1), 0);
  slider.value = `${at}`;
  history.replaceState(null, "", `#pick=${at + 1}`);
  if (DRAFT.picks.length) drawPack(DRAFT.picks[at]);
  drawPool(DRAFT.picks.slice(0, at + 1));
}

/** @param {Played} match */
function matchLink({ file, opponent, result, score }) {
  const href = `${file}#${new URLSearchParams({ from: DRAFT.file })}`;
  return el("li", {}, el("a", { href }, `${result ?? "no result"} ${score} vs ${opponent}`));
}

const about = [
  localTime(DRAFT.moment),
  DRAFT.score ? `Record ≈${DRAFT.score}, from the replays that fit its pool` : "No replay fits its pool",
  DRAFT.pod.length && `Pod: ${DRAFT.pod.join(", ")}`,
];
refill(byId("title"), document.title);
refill(byId("about"), about.filter(Boolean).join(" · "));
refill(byId("matches"), ...DRAFT.matches.map(matchLink));
byId("back").setAttribute("href", `./${encodeURIComponent(DRAFT.home)}`);
slider.max = `${DRAFT.picks.length - 1}`;
slider.addEventListener("input", () => go(Number(slider.value)));
byId("earlier").addEventListener("click", () => go(Number(slider.value) - 1));
byId("later").addEventListener("click", () => go(Number(slider.value) + 1));
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && event.target !== slider && !event.altKey) go(Number(slider.value) + step);
});
go((Math.trunc(Number(address().get("pick"))) || 1) - 1);
