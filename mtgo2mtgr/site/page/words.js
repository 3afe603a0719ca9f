// Says a line in plain words.

import { counted, grouped } from "./dom.js";
import { after, idOf, unquoted } from "./mtgr.js";
import { targetOf } from "./state.js";

/** @typedef {import("./mtgr.js").Line} Line */
/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {Map<number, GameObject>} Known */

/** @type {Record<string, string>} */
const OF_OBJECTS = {
  tap: "taps",
  untap: "untaps",
  unattach: "comes off",
  reveal: "is revealed",
  transform: "transforms",
  goad: "is goaded",
  countered: "is countered",
  resolve: "resolves",
  fizzle: "has no legal target",
  untracked: "is lost from sight",
  attach: "is attached to",
  "become-copy": "becomes a copy of",
  control: "comes under the control of",
  look: "is looked at by",
  target: "targets",
  attack: "attacks",
  block: "blocks",
};
/** @type {Record<string, string>} */
const OF_PLAYERS = {
  mulligan: "takes a mulligan",
  keep: "keeps",
  concede: "concedes",
  lose: "loses the game",
  win: "wins the game",
  shuffle: "shuffles",
  search: "searches",
};

/** @param {GameObject | undefined} object */
export function label(object) {
  if (object?.kind === "emblem") return "an emblem";
  return object?.face || object?.name.split(" // ")[0] || (object?.hidden === false ? "an unnamed card" : "a card");
}

/** @param {string[]} names */
export const listed = (names) =>
  [...grouped(names, (name) => name)]
    .map(([name, all]) => (all.length > 1 ? `${all.length} × ${name}` : name))
    .join(", ");

/** @type {(target: import("./state.js").Target, known: Known) => string} */
export const targetName = (target, known) => (typeof target === "string" ? target : label(known.get(target)));

/** @type {(from: string, to: string, noun: string) => string} */
const gain = (from, to, noun) =>
  `${Number(to) > Number(from) ? "gets" : "loses"} ${counted(Math.abs(Number(to) - Number(from)), `${noun} counter`)}`;

/** @param {string} zone */
const place = (zone) => ({ outside: "outside the game", hand: "hand", exile: "exile" })[zone] ?? `the ${zone}`;

/** @type {(line: Line, object: GameObject) => string} */
function moveWords(line, object) {
  const origin = line.words[0];
  const zone = after(line, "->") ?? "";
  const action = after(line, "as");
  const name = label(object);
  if (action && action !== "destroy") return `${object.owner} ${action}s ${name}`;
  if (zone === "battlefield") return `${name} enters${object.tapped ? " tapped" : ""}`;
  if (origin === "battlefield" && zone === "graveyard")
    return `${name} ${action ? "is destroyed" : "goes to the graveyard"}`;
  if (origin === "stack" && zone === "graveyard") return "";
  const end = ["top", "bottom"].find((word) => line.words.includes(word));
  return `${name} goes from ${place(origin)} to ${end ? `the ${end} of ` : ""}${place(zone)}`;
}

/** @type {(words: string[], known: Known) => string} */
function choiceWords([kind, value], known) {
  if (kind === "x") return `X = ${value}`;
  return idOf(value) ? label(known.get(idOf(value))) : unquoted(value) || value || "a secret choice";
}

/** @type {(line: Line, object: GameObject, known: Known) => string} */
function objectWords(line, object, known) {
  const { verb, words } = line;
  const name = object.kind === "ability" ? `${label(object)}'s ability` : label(object);
  const from = words[1] === "hand" ? "" : ` from ${place(words[1])}`;
  if (verb === "move") return moveWords(line, object);
  if (verb === "cast" || verb === "play") return `${object.controller} ${verb}s ${name}${from}`;
  if (verb === "choose") return `${name}: ${choiceWords(words, known)}`;
  if (verb === "counters") return `${name} ${gain(words[1], words[3], unquoted(words[0]))}`;
  if (verb === "transform" && object.name.includes(" // "))
    return `${object.name.split(" // ").find((face) => face !== name)} transforms into ${name}`;
  if (verb === "cost") return `${name} costs ${words[2]}`;
  if (verb === "special") return `${object.controller} uses ${words[0]} on ${name}`;
  if (verb === "pt" || verb === "types") {
    const now = words.slice(words.indexOf("->") + 1).join(" ");
    return ["?", "none"].includes(now) || words[0] === "?" ? "" : `${name} is now ${now}`;
  }
  const target = targetOf(words[0]) ? ` ${targetName(targetOf(words[0]), known)}` : "";
  if (verb !== "damage") return OF_OBJECTS[verb] ? `${name} ${OF_OBJECTS[verb]}${target}` : "";
  const amount = words.find((word) => /^\d+$/.test(word));
  return `${name} deals ${amount} damage to${target}${words.includes("prevented") ? ", which is prevented" : ""}`;
}

/** @type {(line: Line, object: GameObject) => string} */
function newWords({ words: [kind, , how] }, object) {
  if (kind === "token") return `${object.owner} gets a ${object.name || "nameless"} token`;
  if (kind === "copy") return `${label(object)} is copied`;
  if (kind === "emblem" || kind === "effect") return `An ${kind} begins: ${object.text || "?"}`;
  if (kind !== "ability" || how === "mana") return "";
  return how === "triggered" ? `${label(object)} triggers` : `${object.controller} activates ${label(object)}`;
}

/** @type {(line: Line, known: Known) => string} */
function playerWords({ player, verb, words }, known) {
  const from = Number(words[0]);
  const to = Number(words[2]);
  if (verb === "life") return `${player} ${to > from ? "gains" : "loses"} ${Math.abs(to - from)} life, to ${to}`;
  if (verb === "poison") return `${player} ${gain(words[0], words[2], "poison")}`;
  if (verb === "counters") return `${player} ${gain(words[1], words[3], unquoted(words[0]))}`;
  if (verb === "roll") return `${player} rolls ${words.findLast((word) => /^\d+$/.test(word))}`;
  if (verb === "pay") return `${player} pays ${words[0]}`;
  if (verb !== "choose") return OF_PLAYERS[verb] ? `${player} ${OF_PLAYERS[verb]}` : "";
  if (words[0] === "first") return `${player} chooses to ${unquoted(words[1]) === player ? "play" : "draw"} first`;
  return `${player} chooses ${choiceWords(words, known)}`;
}

/**
 * Once the line has been applied. Empty for one that a player would not mention.
 * @type {(line: Line, known: Known) => string}
 */
export function say(line, known) {
  const { verb, words } = line;
  const object = known.get(line.id);
  if (object) return verb === "new" ? newWords(line, object) : objectWords(line, object, known);
  if (line.player) return playerWords(line, known);
  const texts = words.map((word) => unquoted(word) || word);
  if (verb === "incomplete") return `A gap in the record: ${texts[0]}`;
  if (verb === "game-draw") return "The game is a draw";
  if (verb === "day" || verb === "night") return `It becomes ${verb}`;
  if (verb === "MTGO_chat") return texts.join(": ");
  return verb.includes("_") ? `Note: ${texts.join(" ")}` : "";
}
