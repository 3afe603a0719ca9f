// A match's page: where in the match it stands, and the ways of moving.

import { drawArrows } from "./arrows.js";
import { drawBoard } from "./board.js";
import { headline, results } from "./captions.js";
import { preview, REPLAY } from "./cards.js";
import { address, byId, el, refill } from "./dom.js";
import { drawHeading } from "./heading.js";
import { readGames, STEP_NAMES } from "./mtgr.js";
import { Notes } from "./notes.js";
import { drawEditor, drawNoteList, listenToTheEditor, notesOn } from "./notes_panel.js";
import { drawDecks, drawZones, entry } from "./panels.js";
import { addressOf, fileName, ORIGINAL, savePage } from "./saving.js";
import { stepsOf } from "./steps.js";
import { drawTimeline } from "./timeline.js";

const AUTOPLAY_MILLISECONDS = 1400;
const IS_A_FILE = !location.protocol.startsWith("http");
const PANELS = ["story", "notes", "zones", "decks", "legend"];
const games = readGames(REPLAY.text);
const stories = games.map(stepsOf);
const notes = new Notes(games, REPLAY.text);
const near = games[0].tags.Perspective;
const far = games[0].players.find((player) => player !== near) ?? "";
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const now = { game: -1, step: 0, panel: "story", timer: 0 };
/** @type {HTMLElement[]} */
let entries = [];

const presentGame = () => games[now.game];
const presentStep = () => stories[now.game][now.step];

function drawPanel() {
  const game = presentGame();
  const steps = stories[now.game];
  for (const name of PANELS) {
    byId(name).hidden = name !== now.panel;
    byId(`tab-${name}`).setAttribute("aria-pressed", `${name === now.panel}`);
  }
  if (now.panel === "zones") drawZones(game, steps[now.step]);
  if (now.panel === "decks")
    drawDecks(game, games[0], [...stories.slice(0, now.game), steps.slice(0, now.step + 1)], far);
  const story = byId("story");
  while (story.children.length > now.step + 1) story.lastElementChild?.remove();
  story.append(...entries.slice(story.children.length, now.step + 1));
  story.querySelector("[aria-current]")?.removeAttribute("aria-current");
  entries[now.step].setAttribute("aria-current", "step");
  story.scrollTop = story.scrollHeight;
}

/** Draws the step's caption, with as many of its lesser results as fit. */
function drawCaption() {
  const game = presentGame();
  const step = presentStep();
  const play = byId("play");
  const own = notesOn(notes, step);
  for (let most = 3; most >= 0; most--) {
    refill(play, headline(step), ...results(game, step, most).map((result) => el("small", {}, result)), ...own);
    if (play.scrollHeight <= play.clientHeight) return;
  }
}

function drawNotes() {
  drawCaption();
  refill(entries[now.step].children[1], ...notesOn(notes, presentStep()));
  drawNoteList(notes, stories, go);
}

/** @param {number} number */
function openGame(number) {
  const game = games[number];
  const steps = stories[number];
  now.game = number;
  entries = steps.map((step, place) => entry(game, step, () => go(number, place)));
  refill(byId("story"));
  for (const [place, item] of entries.entries()) refill(item.children[1], ...notesOn(notes, steps[place]));
  drawHeading(games, game, (other) => go(other, 0));
  drawTimeline(game, steps, near);
}

/** @param {import("./state.js").State} state */
function momentOf({ round, active, step }) {
  if (!round) return "Before the game";
  const turn = `Turn ${round}: ${active}`;
  return STEP_NAMES.has(step) ? `${turn}, ${STEP_NAMES.get(step)}` : turn;
}

/**
 * Shows one step of one game.
 * @type {(number: number, at: number, playing?: boolean) => void}
 */
function go(number, at, playing = false) {
  const game = games[number];
  const steps = stories[number];
  if (!steps.length) return;
  if (number !== now.game) openGame(number);
  now.step = Math.min(Math.max(at, 0), steps.length - 1);
  const step = steps[now.step];
  const moment = momentOf(step.state);
  refill(byId("moment"), step.kind === "turn" ? step.first.time : `${moment} · ${step.first.time}`);
  drawNotes();
  drawEditor(notes, game, step);
  slider.value = `${now.step}`;
  slider.setAttribute("aria-valuetext", `${moment}: ${step.title}`);
  preview();
  drawBoard(game, step, near);
  drawPanel();
  const place = address();
  place.set("game", game.tags.Game);
  place.set("step", `${now.step}`);
  history.replaceState(null, "", `#${place}`);
  autoplay(playing && now.step < steps.length - 1);
}

/** @param {boolean} on */
function autoplay(on) {
  clearTimeout(now.timer);
  now.timer = on ? window.setTimeout(() => go(now.game, now.step + 1, true), AUTOPLAY_MILLISECONDS) : 0;
  refill(byId("autoplay"), on ? "Pause" : "Play");
}

/** @param {number} direction */
function goToTurn(direction) {
  const steps = stories[now.game];
  let at = now.step + direction;
  while (steps[at] && steps[at].kind !== "turn") at += direction;
  go(now.game, at);
}

/**
 * The step in which the card `cast` of the player `by` is first cast or played.
 * @type {(game: number, place: URLSearchParams) => number}
 */
function firstCast(game, place) {
  const steps = stories[game];
  for (const line of games[game].lines.filter(({ verb }) => verb === "cast" || verb === "play")) {
    const at = steps.findIndex(({ last }) => last >= line.number);
    const card = steps[at]?.state.objects.get(line.id) ?? steps[at]?.played;
    if (card?.owner === place.get("by") && (card.ownName ?? card.name) === place.get("cast")) return at;
  }
  return 0;
}

function followAddress() {
  const place = address();
  const game = Math.max(
    games.findIndex(({ tags }) => tags.Game === place.get("game")),
    0,
  );
  go(game, place.has("cast") ? firstCast(game, place) : Math.trunc(Number(place.get("step"))) || 0);
  // Only a list that has led here is known to be there.
  const from = /^([^/\\:#?]+\.html?)(#.*)?$/i.exec(place.get("from") ?? "");
  byId("back").hidden = !from;
  if (from) byId("back").setAttribute("href", `./${from[0]}`);
}

const momentNow = () => `${new URLSearchParams({ game: games[now.game].tags.Game, step: `${now.step}` })}`;

function saveThePage() {
  const name = `${fileName(games[0].tags)} game ${games[now.game].tags.Game.replace(/\W/g, "_")} step ${now.step}`;
  return savePage(name, { ...REPLAY, text: notes.saved() }, momentNow());
}

/** Nobody else can open an address on this computer's disk. */
async function share() {
  if (IS_A_FILE) return saveThePage();
  const link = `${location.href.split("#")[0]}#${momentNow()}`;
  try {
    await navigator.clipboard.writeText(link);
    refill(byId("copy"), "Copied");
    setTimeout(() => refill(byId("copy"), "Copy link"), 1500);
  } catch {
    prompt("Copy this link:", link);
  }
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  previous: () => go(now.game, now.step - 1),
  next: () => go(now.game, now.step + 1),
  "previous-turn": () => goToTurn(-1),
  "next-turn": () => goToTurn(1),
  autoplay: () => autoplay(!now.timer),
  copy: share,
  "save-notes": () => byId("download").click(),
  "save-page": saveThePage,
};
const KEYS = new Map([
  ["ArrowLeft", BUTTONS.previous],
  ["ArrowRight", BUTTONS.next],
  ["ArrowUp", BUTTONS["previous-turn"]],
  ["ArrowDown", BUTTONS["next-turn"]],
  ["Home", () => go(now.game, 0)],
  ["End", () => go(now.game, Number.POSITIVE_INFINITY)],
  ["p", BUTTONS.autoplay],
  ["Escape", () => preview()],
]);

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
for (const panel of PANELS) {
  byId(`tab-${panel}`).addEventListener("click", () => {
    now.panel = panel;
    drawPanel();
    byId(panel).scrollIntoView({ block: "nearest" });
  });
}
document.addEventListener("keydown", (event) => {
  const action = KEYS.get(event.key);
  const isTyping = event.target instanceof Element && event.target.closest("#notes :is(input, textarea, select)");
  if (!action || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
slider.addEventListener("input", () => go(now.game, Number(slider.value)));
byId("preview").addEventListener("click", () => preview());
addEventListener("hashchange", followAddress);
addEventListener("resize", () => drawArrows(presentGame(), presentStep()));
refill(byId("title"), document.title);
refill(byId("near-name"), near);
refill(byId("far-name"), far);
listenToTheEditor(notes, () => [presentGame(), presentStep()], drawNotes);
byId("download").setAttribute("download", `${fileName(games[0].tags)}.mtgr`);
byId("download").setAttribute("href", addressOf(REPLAY.text));
byId("download").addEventListener("click", () => byId("download").setAttribute("href", addressOf(notes.saved())));
refill(byId("copy"), IS_A_FILE ? "Share this moment" : "Copy link");
if (!location.hash && ORIGINAL.start) history.replaceState(null, "", `#${ORIGINAL.start}`);
followAddress();
