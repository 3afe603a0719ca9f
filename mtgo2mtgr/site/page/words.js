// Says a line in plain words.

import { counted, grouped } from "./dom.js";
import { after, idOf, unquoted } from "./mtgr.js";
import { targetOf } from "./state.js";

/** @typedef {import("./mtgr.js").Line} Line */
/** @typedef {import("./state.js").Thing} Thing */
/** @typedef {Map<number, Thing>} Known */

/** @type {Record<string, string>} */
const OF_THINGS = {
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

/** @param {Thing | undefined} thing */
export function label(thing) {
  if (thing?.kind === "emblem") return "an emblem";
  return thing?.face || thing?.name.split(" // ")[0] || (thing?.hidden === false ? "an unnamed card" : "a card");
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

/** @type {(line: Line, thing: Thing) => string} */
function moveWords(line, thing) {
  const [origin, zone, action, name] = [line.words[0], after(line, "->") ?? "", after(line, "as"), label(thing)];
  if (action && action !== "destroy") return `${thing.owner} ${action}s ${name}`;
  if (zone === "battlefield") return `${name} enters${thing.tapped ? " tapped" : ""}`;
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

/** @type {(line: Line, thing: Thing, known: Known) => string} */
function thingWords(line, thing, known) {
  const { verb, words } = line;
  const name = thing.kind === "ability" ? `${label(thing)}'s ability` : label(thing);
  const from = words[1] === "hand" ? "" : ` from ${place(words[1])}`;
  if (verb === "move") return moveWords(line, thing);
  if (verb === "cast" || verb === "play") return `${thing.controller} ${verb}s ${name}${from}`;
  if (verb === "choose") return `${name}: ${choiceWords(words, known)}`;
  if (verb === "counters") return `${name} ${gain(words[1], words[3], unquoted(words[0]))}`;
  if (verb === "transform" && thing.name.includes(" // "))
    return `${thing.name.split(" // ").find((face) => face !== name)} transforms into ${name}`;
  if (verb === "cost") return `${name} costs ${words[2]}`;
  if (verb === "special") return `${thing.controller} uses ${words[0]} on ${name}`;
  if (verb === "pt" || verb === "types") {
    const now = words.slice(words.indexOf("->") + 1).join(" ");
    return ["?", "none"].includes(now) || words[0] === "?" ? "" : `${name} is now ${now}`;
  }
  const target = targetOf(words[0]) ? ` ${targetName(targetOf(words[0]), known)}` : "";
  if (verb !== "damage") return OF_THINGS[verb] ? `${name} ${OF_THINGS[verb]}${target}` : "";
  const amount = words.find((word) => /^\d+$/.test(word));
  return `${name} deals ${amount} damage to${target}${words.includes("prevented") ? ", which is prevented" : ""}`;
}

/** @type {(line: Line, thing: Thing) => string} */
function newWords({ words: [kind, , how] }, thing) {
  if (kind === "token") return `${thing.owner} gets a ${thing.name || "nameless"} token`;
  if (kind === "copy") return `${label(thing)} is copied`;
  if (kind === "emblem" || kind === "effect") return `An ${kind} begins: ${thing.text || "?"}`;
  if (kind !== "ability" || how === "mana") return "";
  return how === "triggered" ? `${label(thing)} triggers` : `${thing.controller} activates ${label(thing)}`;
}

/** @type {(line: Line, known: Known) => string} */
function playerWords({ player, verb, words }, known) {
  const [from, to] = [Number(words[0]), Number(words[2])];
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
  const thing = known.get(line.id);
  if (thing) return verb === "new" ? newWords(line, thing) : thingWords(line, thing, known);
  if (line.player) return playerWords(line, known);
  const texts = words.map((word) => unquoted(word) || word);
  if (verb === "incomplete") return `A gap in the record: ${texts[0]}`;
  if (verb === "game-draw") return "The game is a draw";
  if (verb === "day" || verb === "night") return `It becomes ${verb}`;
  if (verb === "MTGO_chat") return texts.join(": ");
  return verb.includes("_") ? `Note: ${texts.join(" ")}` : "";
}
