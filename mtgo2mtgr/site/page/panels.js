// What stands beside the board: the story so far, the other zones, and the decks.

import { headline, results, sentence } from "./captions.js";
import { previewing } from "./cards.js";
import { byId, counted, el, grouped, marked, refill } from "./dom.js";
import { after, unquoted } from "./mtgr.js";
import { doubtsOf, trustIn } from "./trust.js";
import { label } from "./words.js";
import { inZone } from "./zones.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./steps.js").Step} Step */
/** @typedef {import("./mtgr.js").Game} Game */

/** @type {(game: Game, step: Step) => HTMLElement | false} */
function doubtBeginning(game, { kind, state }) {
  const values = doubtsOf(game).flatMap(([what, turn]) => (kind === "turn" && turn === state.turn ? [what] : []));
  return values.length > 0 && el("small", {}, marked(`From here on in doubt: ${values.join(", ")}`, "doubtful"));
}

/** @type {(game: Game, step: Step, go: () => void) => HTMLElement} */
export function entry(game, step, go) {
  const shown = results(game, step).map((result) => el("small", {}, result));
  return el(
    "li",
    { class: step.kind === "turn" && "turn" },
    el("button", { onclick: go }, headline(step), doubtBeginning(game, step), ...shown),
    el("div", { class: "notes" }),
    (step.details.length > 1 || step.details[0]?.minor) &&
      el(
        "details",
        {},
        el("summary", { "aria-label": "Details" }),
        ...step.details.map((detail) => el("small", {}, sentence(game, step, detail))),
      ),
  );
}

/** @type {(name: string) => GameObject} */
const cardCalled = (name) => ({
  id: 0,
  kind: "card",
  name,
  hidden: false,
  owner: "",
  controller: "",
  zone: "",
  arrived: 0,
  guessed: {},
});

/** @type {(title: import("./dom.js").Child[], cards: [GameObject, string][]) => HTMLElement} */
function cardList(title, cards) {
  /** @type {(card: [GameObject, string]) => HTMLElement} */
  const item = ([object, count]) =>
    el(
      "li",
      {},
      el(
        "button",
        previewing(object),
        marked(`${count} ${label(object)}`, object.guessed.zone ? "estimated" : "exact"),
      ),
    );
  return el(
    "section",
    {},
    el("h3", {}, ...title),
    cards.length ? el("ul", {}, ...cards.map(item)) : el("p", { class: "quiet" }, "None"),
  );
}

/** @type {(objects: GameObject[]) => [GameObject, string][]} */
const tallied = (objects) => [...grouped(objects, label).values()].map((all) => [all[0], `${all.length}`]);

/** @type {(game: Game, step: Step) => void} */
export function drawZones(game, { state }) {
  const lists = game.players.flatMap((player) =>
    ["graveyard", "exile"].map((zone) => {
      const objects = inZone(state, zone, player).reverse();
      return cardList(
        [`${player}: ${zone} (`, marked(objects.length, trustIn(game, "graveyard", state.turn)), ")"],
        tallied(objects),
      );
    }),
  );
  refill(byId("zones"), ...lists);
}

/** @type {(game: Game, board: string) => Map<string, number>} */
function listOf(game, board) {
  const entries = game.lines.find((line) => line.verb === "deck")?.children.filter((line) => line.verb === board) ?? [];
  const byName = grouped(entries, (line) => unquoted(line.words[1]));
  return new Map([...byName].map(([name, all]) => [name, all.reduce((sum, line) => sum + Number(line.words[0]), 0)]));
}

/** @type {(game: Game, first: Game) => HTMLElement[]} */
function ownDeck(game, first) {
  const heading = game.lines.find((line) => line.verb === "deck");
  const name = heading && unquoted(after(heading, "name"));
  const title = [
    `${game.tags.Perspective}'s deck`,
    name && ": ",
    name && marked(name, heading.estimated ? "estimated" : "exact"),
  ];
  const main = listOf(game, "main");
  const side = listOf(game, "side");
  const before = listOf(first, "main");
  if (!main.size) return [el("h3", {}, ...title), el("p", { class: "quiet" }, "The list is not in this replay.")];
  /** @type {(list: Iterable<[string, number]>, sign?: string) => [GameObject, string][]} */
  const cards = (list, sign = "") =>
    [...list].filter(([, count]) => count > 0).map(([card, count]) => [cardCalled(card), sign + count]);
  /** @type {(one: Map<string, number>, other: Map<string, number>) => [string, number][]} */
  const more = (one, other) => [...one].map(([card, count]) => [card, count - (other.get(card) ?? 0)]);
  const changes =
    game !== first && before.size
      ? [cardList(["Sideboarded"], [...cards(more(main, before), "+"), ...cards(more(before, main), "−")])]
      : [];
  return [...changes, cardList(title, cards(main)), cardList(["Sideboard"], cards(side))];
}

/**
 * @param {Game} game
 * @param {Game} first
 * @param {Step[][]} played the steps so far, by game
 * @param {string} opponent
 */
export function drawDecks(game, first, played, opponent) {
  /** @type {Map<string, [GameObject, string]>} */
  const seen = new Map();
  // A card that goes back into its library may come out as another, so only those that are out together count.
  for (const { state } of played.flat()) {
    const theirs = [...state.objects.values()].filter(
      ({ owner, kind, name }) => owner === opponent && kind === "card" && name,
    );
    for (const [name, all] of grouped(theirs, (object) => object.ownName ?? object.name)) {
      const copies = Math.max(all.filter(({ zone }) => zone !== "library").length, Number(seen.get(name)?.[1] ?? 1));
      seen.set(name, [cardCalled(name), `${copies}`]);
    }
  }
  const sorted = [...seen.values()].sort(([one], [other]) => one.name.localeCompare(other.name));
  refill(
    byId("decks"),
    cardList([`Seen from ${opponent} so far: ${counted(sorted.length, "card")}`], sorted),
    ...ownDeck(game, first),
  );
}
