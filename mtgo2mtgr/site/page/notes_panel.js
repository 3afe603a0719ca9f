// The panel in which notes are listed and written, and in which estimates are corrected.

import { byId, el, refill } from "./dom.js";
import { GLYPHS, glyphWords } from "./notes.js";

/** @typedef {import("./mtgr.js").Game} Game */
/** @typedef {import("./steps.js").Step} Step */
/** @typedef {import("./notes.js").Notes} Notes */

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * What the notes of a step say, each as text.
 * @type {(notes: Notes, step: Step) => HTMLElement[]}
 */
export function notesOn(notes, step) {
  return step.lines
    .filter((line) => notes.has(line))
    .map((line) => {
      const { text, glyphs } = notes.on(line);
      const marks = glyphs.map((glyph) => el("b", {}, `${glyphWords(glyph)} `));
      const variation = line.variation.length > 0 && el("span", { class: "variation" }, line.variation.join("\n"));
      return el("span", { class: "note" }, ...marks, text, variation);
    });
}

/** @type {(notes: Notes, stories: Step[][], go: (game: number, step: number) => void) => void} */
export function drawNoteList(notes, stories, go) {
  const items = stories.flatMap((steps, game) =>
    steps.flatMap((step, at) => {
      const own = notesOn(notes, step);
      const where = `Game ${notes.games[game].tags.Game}, turn ${step.state.round}: ${step.title}`;
      return own.length ? [el("li", {}, el("button", { onclick: () => go(game, at) }, where, ...own))] : [];
    }),
  );
  refill(byId("note-list"), ...items);
  refill(byId("tab-notes"), items.length ? `Notes ${items.length}` : "Notes");
  byId("not-kept").hidden = notes.isKept;
}

/** @type {(notes: Notes, game: Game, step: Step) => void} */
export function drawEditor(notes, game, step) {
  const { text, glyphs } = notes.on(step.first);
  const { turn, round, active } = step.state;
  const choices = [...new Set([...GLYPHS.keys(), ...glyphs])];
  refill(byId("glyph"), ...choices.map((value) => el("option", { value }, value ? glyphWords(value) : "No glyph")));
  field("glyph").value = `${glyphs[0] ?? 0}`;
  field("note").value = text;
  field("author").value = notes.kept.author;
  refill(byId("note-title"), `A note on: ${step.title}`);
  refill(byId("life-title"), turn ? `Life at the start of turn ${round} of ${active}` : "Life, once a turn has begun");
  for (const [place, player] of game.players.entries()) {
    const seat = place + 1;
    const inTheFile = new RegExp(`(?:^| )${turn}:${seat}:(-?\\d+)`).exec(game.tags.LOG_CorrectedLife ?? "");
    const life = field(`life-${seat}`);
    life.disabled = !turn;
    life.value = `${notes.kept.life[`${game.tags.Game}:${turn}:${seat}`] ?? ""}`;
    life.placeholder = inTheFile?.[1] ?? "";
    field(`archetype-${seat}`).value = notes.kept.archetypes[seat] ?? "";
    field(`archetype-${seat}`).placeholder = game.tags[`Player${seat}Archetype`] ?? "";
    for (const kind of ["life", "archetype"]) refill(byId(`${kind}-name-${seat}`), player);
  }
}

/**
 * Everything is kept as it is typed.
 * @type {(notes: Notes, present: () => [Game, Step], changed: () => void) => void}
 */
export function listenToTheEditor(notes, present, changed) {
  const setNote = () => {
    const [game, { first }] = present();
    const glyph = Number(field("glyph").value);
    const others = notes.on(first).glyphs.slice(1);
    notes.set(game, first, { text: field("note").value, glyphs: glyph ? [glyph, ...others] : others });
    changed();
  };
  for (const id of ["note", "glyph"]) byId(id).addEventListener("input", setNote);
  byId("author").addEventListener("input", () => {
    notes.kept.author = field("author").value;
    notes.store();
  });
  for (const seat of [1, 2]) {
    byId(`life-${seat}`).addEventListener("input", () => {
      const [game, { state }] = present();
      notes.correct("life", `${game.tags.Game}:${state.turn}:${seat}`, field(`life-${seat}`).value);
    });
    byId(`archetype-${seat}`).addEventListener("input", () =>
      notes.correct("archetypes", `${seat}`, field(`archetype-${seat}`).value),
    );
  }
}
