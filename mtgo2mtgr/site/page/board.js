// Draws the table at one step.

import { drawArrows } from "./arrows.js";
import { drawn, isLand, previewing, withSymbols } from "./cards.js";
import { byId, el, grouped, marked, refill } from "./dom.js";
import { trustIn, trustInObjects } from "./trust.js";
import { aiming, inZone, onTheStack } from "./zones.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./steps.js").Step} Step */
/** @typedef {import("./mtgr.js").Game} Game */

const BOARD_WORDS = { estimated: "estimated", doubtful: "doubtful", unknown: "? unknown" };

/** @type {(state: State, object: GameObject) => boolean} */
function isWorn(state, { attached }) {
  const bearer = state.objects.get(attached ?? 0);
  return bearer?.zone === "battlefield" && !bearer.attached;
}

/** @type {(objects: GameObject[], state: State, singled: Set<unknown>, trust: import("./dom.js").Trust) => HTMLElement[]} */
function slots(objects, state, singled, trust) {
  const worn = grouped(
    inZone(state, "battlefield").filter((object) => isWorn(state, object)),
    (object) => object.attached,
  );
  const piles = grouped(objects, (object) => {
    const alone =
      !(isLand(object) || object.kind === "token") || worn.has(object.id) || singled.has(object.id) || object.blocking;
    return alone
      ? object.id
      : JSON.stringify([object.name, object.tapped, object.pt || "", object.counters ?? {}, object.attacking]);
  });
  return [...piles.values()].map((pile) => {
    const cards = [...(worn.get(pile[0].id) ?? []).map((object) => drawn([object], trust)), drawn(pile, trust)];
    return el("div", { class: `slot${pile[0].tapped ? " wide" : ""}`, style: `--worn:${cards.length - 1}` }, ...cards);
  });
}

/** @type {(game: Game, state: State, player: string) => HTMLElement} */
function bar(game, state, player) {
  const { life, poison, library, counters, clock, pool, guessed } = /** @type {import("./state.js").Totals} */ (
    state.totals.get(player)
  );
  /** @type {(what: string, value: number, like?: string) => HTMLElement} */
  const total = (what, value, like = what) =>
    el("span", { class: `total ${what}` }, marked(value, trustIn(game, like, state.turn)), ` ${what}`);
  const archetype = game.tags[`Player${game.players.indexOf(player) + 1}Archetype`];
  const effects = [...state.objects.values()].filter(
    ({ kind, controller }) => kind === "effect" && controller === player,
  );
  const board = trustInObjects(game, "battlefield", state.turn);
  const others = Object.entries({ poison, ...counters }).filter(([, count]) => count);
  return el(
    "div",
    { class: `bar${state.active === player ? " active" : ""}` },
    el("span", { class: "who", "data-seat": game.players.indexOf(player) }, total("life", life), el("h2", {}, player)),
    archetype && el("span", { class: "archetype" }, marked(archetype, trustIn(game, "archetype", 0))),
    ...others.map(([name, count]) =>
      el("span", { class: "total" }, marked(count, guessed[name] ? "estimated" : "exact"), ` ${name}`),
    ),
    pool && el("span", { class: "pool", title: "Mana pool" }, ...withSymbols(pool)),
    ...effects.map((effect) =>
      el("button", { class: "effect", ...previewing(effect) }, `Effect: ${effect.name || "?"}`),
    ),
    board !== "exact" && el("span", { class: "board" }, el("span", { class: board }, `${BOARD_WORDS[board]} board`)),
    clock && el("span", { class: "clock", title: "Time left" }, clock),
    el(
      "span",
      { class: "counts" },
      total("hand", inZone(state, "hand", player).length),
      total("library", library),
      el(
        "button",
        { class: "zones", onclick: () => byId("tab-zones").click() },
        total("graveyard", inZone(state, "graveyard", player).length),
        total("exile", inZone(state, "exile", player).length, "graveyard"),
      ),
    ),
  );
}

/** @type {(game: Game, state: State, player: string, singled: Set<unknown>) => HTMLElement[]} */
function side(game, state, player, singled) {
  const permanents = inZone(state, "battlefield", player).filter((object) => !isWorn(state, object));
  const others = [...permanents.filter((object) => !object.pt && !isLand(object)), ...inZone(state, "command", player)];
  const trust = trustInObjects(game, "battlefield", state.turn);
  const hand = inZone(state, "hand", player).sort((one, other) => Number(other.hidden) - Number(one.hidden));
  /** @type {(name: string, title: string, objects: GameObject[]) => HTMLElement} */
  const row = (name, title, objects) =>
    el(
      "div",
      { class: `row ${name}`, role: "group", "aria-label": title },
      ...slots(objects, state, singled, name === "held" ? "exact" : trust),
    );
  return [
    bar(game, state, player),
    row("permanents", "Creatures and other permanents", [...permanents.filter((object) => object.pt), ...others]),
    row("lands", "Lands", permanents.filter(isLand)),
    row("held", "Hand", hand),
  ];
}

/** @param {Step} step */
function stack(step) {
  const objects = onTheStack(step);
  /** @type {(object: GameObject, caption: string) => HTMLElement} */
  const item = (object, caption) => el("li", {}, el("small", {}, caption), drawn([object]));
  refill(byId("stack"), ...objects.map((object, at) => item(object, `${at ? at + 1 : "Top"}: ${object.controller}`)));
  const gone = step.played && !objects.length ? step.played : null;
  refill(byId("resolved"), gone && item(gone, "Just played"));
}

/** @type {(game: Game, step: Step, near: string) => void} */
export function drawBoard(game, step, near) {
  const { state } = step;
  const blocked = inZone(state, "battlefield").flatMap((object) => object.blocking ?? []);
  const singled = new Set([...aiming(step).flatMap((object) => object.targets ?? []), ...blocked]);
  for (const player of game.players)
    refill(byId(player === near ? "near" : "far"), ...side(game, state, player, singled));
  stack(step);
  byId("table").dataset.line = String(step.last);
  drawArrows(game, step);
}
