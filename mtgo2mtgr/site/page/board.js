// Draws the table at one step.

import { drawn, isLand, previewing, withSymbols } from "./cards.js";
import { byId, el, grouped, marked, refill, svg } from "./dom.js";
import { trustIn, trustInThings } from "./trust.js";

/** @typedef {import("./state.js").Thing} Thing */
/** @typedef {import("./state.js").State} State */
/** @typedef {import("./steps.js").Step} Step */
/** @typedef {import("./mtgr.js").Game} Game */

const BOARD_WORDS = { estimated: "estimated", doubtful: "doubtful", unknown: "? unknown" };

/** @type {(state: State, zone: string, player?: string) => Thing[]} */
export const inZone = (state, zone, player) =>
  [...state.things.values()]
    .filter(
      (thing) =>
        thing.zone === zone && (!player || (zone === "battlefield" ? thing.controller : thing.owner) === player),
    )
    .sort((one, other) => one.arrived - other.arrived);

/** @type {(state: State, thing: Thing) => boolean} */
function isWorn(state, { attached }) {
  const bearer = state.things.get(attached ?? 0);
  return bearer?.zone === "battlefield" && !bearer.attached;
}

/** @type {(things: Thing[], state: State, singled: Set<unknown>, trust: import("./dom.js").Trust) => HTMLElement[]} */
function slots(things, state, singled, trust) {
  const worn = grouped(
    inZone(state, "battlefield").filter((thing) => isWorn(state, thing)),
    (thing) => thing.attached,
  );
  const piles = grouped(things, (thing) => {
    const alone =
      !(isLand(thing) || thing.kind === "token") || worn.has(thing.id) || singled.has(thing.id) || thing.blocking;
    return alone
      ? thing.id
      : JSON.stringify([thing.name, thing.tapped, thing.pt || "", thing.counters ?? {}, thing.attacking]);
  });
  return [...piles.values()].map((pile) => {
    const cards = [...(worn.get(pile[0].id) ?? []).map((thing) => drawn([thing], trust)), drawn(pile, trust)];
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
  const effects = [...state.things.values()].filter(
    ({ kind, controller }) => kind === "effect" && controller === player,
  );
  const board = trustInThings(game, "battlefield", state.turn);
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
  const permanents = inZone(state, "battlefield", player).filter((thing) => !isWorn(state, thing));
  const others = [...permanents.filter((thing) => !thing.pt && !isLand(thing)), ...inZone(state, "command", player)];
  const trust = trustInThings(game, "battlefield", state.turn);
  const hand = inZone(state, "hand", player).sort((one, other) => Number(other.hidden) - Number(one.hidden));
  /** @type {(name: string, title: string, things: Thing[]) => HTMLElement} */
  const row = (name, title, things) =>
    el(
      "div",
      { class: `row ${name}`, role: "group", "aria-label": title },
      ...slots(things, state, singled, name === "held" ? "exact" : trust),
    );
  return [
    bar(game, state, player),
    row("permanents", "Creatures and other permanents", [...permanents.filter((thing) => thing.pt), ...others]),
    row("lands", "Lands", permanents.filter(isLand)),
    row("held", "Hand", hand),
  ];
}

/** @param {Step} step */
const onTheStack = ({ state }) => inZone(state, "stack").reverse();

/** @param {Step} step */
function stack(step) {
  const things = onTheStack(step);
  /** @type {(thing: Thing, caption: string) => HTMLElement} */
  const item = (thing, caption) => el("li", {}, el("small", {}, caption), drawn([thing]));
  refill(byId("stack"), ...things.map((thing, at) => item(thing, `${at ? at + 1 : "Top"}: ${thing.controller}`)));
  const gone = step.played && !things.length ? step.played : null;
  refill(byId("resolved"), gone && item(gone, "Just played"));
}

/** @type {(game: Game, step: Step) => void} */
export function drawLines(game, step) {
  const box = byId("table").getBoundingClientRect();
  /** @type {(target: import("./state.js").Target, within?: string) => number[] | undefined} */
  const middle = (target, within = ":is(.side, #stack)") => {
    const selector =
      typeof target === "string"
        ? `[data-seat="${game.players.indexOf(target)}"] .life`
        : `${within} [data-ids~="${target}"]`;
    const rect = document.querySelector(selector)?.getBoundingClientRect();
    return rect && [rect.x + rect.width / 2 - box.x, rect.y + rect.height / 2 - box.y];
  };
  /** @type {(kind: string, from?: number[], to?: number[]) => SVGElement[]} */
  const line = (kind, from, to) => {
    if (!from || !to) return [];
    const short = Math.min(16 / Math.hypot(to[0] - from[0], to[1] - from[1]), 0.3);
    const [x2, y2] = [0, 1].map((axis) => to[axis] + (from[axis] - to[axis]) * short);
    return [
      svg("line", { class: kind, x1: from[0], y1: from[1], x2, y2 }),
      svg("circle", { class: kind, cx: x2, cy: y2, r: 4 }),
    ];
  };
  const blocked = new Set(inZone(step.state, "battlefield").flatMap((thing) => thing.blocking ?? []));
  const fights = inZone(step.state, "battlefield").flatMap(({ id, attacking, blocking = [] }) => [
    ...(attacking && !blocked.has(id) ? line("attack", middle(id), middle(attacking)) : []),
    ...blocking.flatMap((attacker) => line("block", middle(id), middle(attacker))),
  ]);
  const aims = aiming(step).flatMap(({ id, targets = [] }) =>
    targets.flatMap((to) => line("target", middle(id, "#middle"), middle(to))),
  );
  refill(byId("lines"), ...fights, ...aims);
}

/** @param {Step} step */
const aiming = (step) => (onTheStack(step).length || !step.played ? onTheStack(step) : [step.played]);

/** @type {(game: Game, step: Step, near: string) => void} */
export function drawBoard(game, step, near) {
  const { state } = step;
  const blocked = inZone(state, "battlefield").flatMap((thing) => thing.blocking ?? []);
  const singled = new Set([...aiming(step).flatMap((thing) => thing.targets ?? []), ...blocked]);
  for (const player of game.players)
    refill(byId(player === near ? "near" : "far"), ...side(game, state, player, singled));
  stack(step);
  byId("table").dataset.line = String(step.last);
  drawLines(game, step);
}
