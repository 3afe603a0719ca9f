// Groups lines into steps: a decision, with its costs and its result.

import { counted, grouped } from "./dom.js";
import { idOf, isStep } from "./mtgr.js";
import { Replayer } from "./state.js";
import { label, listed, say, targetName } from "./words.js";

/** @typedef {import("./mtgr.js").Line} Line */
/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./state.js").State} State */
/**
 * @typedef {object} Detail
 * @property {string} text
 * @property {boolean} estimated
 * @property {boolean} minor
 * @property {{player: string, change: number}} [life]
 * @property {"death" | "board"} [about] "board" if it rests on what is on the battlefield
 * @property {string} [name] of what has died
 */
/**
 * @typedef {object} Step
 * @property {string} kind
 * @property {string} title
 * @property {boolean} estimated
 * @property {Line} first the line that began it
 * @property {number} last the number of its last line
 * @property {Line[]} lines
 * @property {Detail[]} details
 * @property {GameObject} [played] as it was on the stack
 * @property {State} state after it
 */

const ENDINGS = ["concede", "lose", "win", "game-draw", "incomplete"];
const ROUTINE = ["tap", "untap", "pay", "resolve", "target", "shuffle", "search", "look", "attack", "pt"];
const UNSAID = ["rule:untap", "rule:declare-attackers", "rule:cleanup"];

/** @param {Line} line */
const isManaAbility = ({ verb, words }) => verb === "new" && words[0] === "ability" && words[2] === "mana";

/**
 * Whether a line belongs to whatever comes next. A card is named just before it is played, and must not show sooner.
 * @param {Line} line
 * @param {Set<string>} manaAbilities the game's, each as `#N`
 */
function leadsIn(line, manaAbilities) {
  const { verb, words, cause } = line;
  if (isManaAbility(line) || manaAbilities.has(cause.replace("cost:", ""))) return true;
  if (verb === "new") return words[0] === "hidden" || words[0] === "card";
  if (verb === "move") return cause === "rule:mulligan" && words.includes("bottom");
  if (verb === "tap") return cause[0] === '"';
  return isStep(line) || ["identify", "priority", "pass", "add", "deck"].includes(verb) || cause === "rule:cleanup";
}

/**
 * Whether all that is on the stack came there in this step, so that nobody has responded.
 * @type {(step: Step | undefined, state: State) => boolean}
 */
function isUnanswered(step, state) {
  const stack = [...state.objects.values()].filter((object) => object.zone === "stack");
  return step?.kind === "announce" && stack.length > 0 && stack.every(({ arrived }) => arrived >= step.first.number);
}

/**
 * The kind of step that a line begins, if it begins one. A trigger with no target is no decision.
 * @type {(line: Line, next: Line | undefined, step: Step | undefined, state: State) => string}
 */
function begins(line, next, step, state) {
  const { verb, words, cause } = line;
  if (verb === "new") {
    if (words[0] !== "ability" || isManaAbility(line)) return "";
    return words[2] === "triggered" && next?.verb !== "target" && isUnanswered(step, state) ? "" : "announce";
  }
  if (verb === "cast") return "announce";
  if (["pregame", "turn", "play", "special", "mulligan", "keep", ...ENDINGS].includes(verb)) return verb;
  if (verb === "resolve" || verb === "fizzle") {
    const isOwnTrigger = step?.kind === "announce" && step.first.id === line.id && step.first.words[2] === "triggered";
    return isUnanswered(step, state) || (isOwnTrigger && !step.played?.targets) ? "" : "resolve";
  }
  if (cause === "rule:draw") return step?.kind === "turn" ? "" : "draw";
  const kind = kindOfGroup(line);
  return kind === step?.kind ? "" : kind;
}

/**
 * The kind of step that gathers lines like this one, such as all of one attack.
 * @param {Line} line
 */
function kindOfGroup({ verb, cause }) {
  if (cause === "rule:combat-damage") return "combat";
  if (cause === "rule:cleanup" && verb === "move") return "discard";
  return verb === "attack" || verb === "block" ? verb : "";
}

/** @type {(objects: GameObject[], known: Map<number, GameObject>) => string} */
function attacksOf(objects, known) {
  const attackers = objects.filter((object) => object.attacking);
  const byTarget = grouped(attackers, (object) => targetName(object.attacking ?? "", known));
  return [...byTarget].map(([target, own]) => `${target} with ${listed(own.map(label))}`).join("; and ");
}

/**
 * A card may leave the hand in the same step, as Gemstone Caverns does, and was kept all the same.
 * @param {Step} step
 */
function cardsKept({ state, first, lines }) {
  const hand = [...state.objects.values()].filter(({ zone, owner }) => zone === "hand" && owner === first.player);
  const left = lines.filter(
    ({ id, verb, words, cause, number }) =>
      number > first.number &&
      ((verb === "move" && words[0] === "hand" && cause !== "rule:mulligan") || verb === "play") &&
      state.objects.get(id)?.owner === first.player,
  );
  return hand.length + left.length;
}

/** @type {(step: Step, known: Map<number, GameObject>) => string} */
function titleOf(step, known) {
  const { kind, state, played } = step;
  const objects = [...state.objects.values()];
  if (kind === "pregame") return "Opening hands";
  if (kind === "turn") return `Turn ${state.round}: ${state.active}`;
  if (kind === "combat") return "Combat damage";
  if (kind === "attack") return `${state.active} attacks ${attacksOf(objects, known)}`;
  if (kind === "keep") return `${step.title} ${counted(cardsKept(step), "card")}`;
  const targets = kind === "announce" ? (played?.targets ?? []) : [];
  return step.title + (targets.length ? ` → ${listed(targets.map((target) => targetName(target, known)))}` : "");
}

/** @type {(line: Line, step: Step, text: string, object?: GameObject, before?: GameObject) => Detail[]} */
function detailsOf(line, step, text, object, before) {
  const { verb, cause, estimated, words } = line;
  if (verb === "life") {
    const life = { player: line.player, change: Number(words[2]) - Number(words[0]) };
    return [{ text, estimated, minor: false, life }];
  }
  const isADeath = verb === "move" && before?.zone === "battlefield" && object?.zone === "graveyard" && before.pt;
  if (isADeath && !words.includes("sacrifice"))
    return [{ text, estimated, minor: false, about: "death", name: label(before) }];
  if (line === step.first && !["attack", "combat"].includes(step.kind)) {
    return object?.text && verb === "new" ? [{ text: object.text, estimated, minor: true }] : [];
  }
  const dealt = ["rule:opening-hand", "rule:mulligan"].includes(cause) && !line.words.includes("bottom");
  if (!text || dealt || (UNSAID.includes(cause) && verb !== "move")) return [];
  const entersAsCast = verb === "move" && line.id === step.first.id && object?.zone === "battlefield";
  const minor = ROUTINE.includes(verb) || entersAsCast || (verb === "damage" && !idOf(words[0]));
  const restsOnAGuess = verb === "pt" && (object?.guessed.pt || object?.guessed.counters);
  const about = verb === "pt" || (verb === "damage" && estimated) ? "board" : undefined;
  return [{ text, estimated: estimated || Boolean(restsOnAGuess), minor, about }];
}

/** @param {import("./mtgr.js").Game} game */
export function stepsOf(game) {
  const replayer = new Replayer(game.players);
  /** @type {Step[]} */
  const steps = [];
  /** @type {Line[]} */
  let waiting = [];
  const manaAbilities = new Set(game.lines.filter(isManaAbility).map(({ id }) => `#${id}`));
  const close = () => {
    const step = steps.at(-1);
    if (!step) return;
    step.state = replayer.copy();
    step.title = titleOf(step, replayer.known);
  };
  for (const [at, line] of game.lines.entries()) {
    let kind = begins(line, game.lines[at + 1], steps.at(-1), replayer.state);
    waiting.push(line);
    if (!kind && leadsIn(line, manaAbilities)) continue;
    if (!kind && !steps.length) kind = "pregame";
    if (kind) {
      close();
      const estimated = line.estimated && !["combat", "turn"].includes(kind);
      steps.push({ kind, title: "", estimated, first: line, last: 0, lines: [], details: [], state: replayer.state });
    }
    const step = steps[steps.length - 1];
    for (const each of waiting) {
      const before = replayer.known.get(each.id);
      replayer.apply(each);
      step.lines.push(each);
      const text = say(each, replayer.known);
      const object = replayer.known.get(each.id);
      if (each === step.first) step.title = text;
      if (each.id === step.first.id && object?.zone === "stack") step.played = object;
      step.details.push(...detailsOf(each, step, text, object, before));
      step.last = each.number;
    }
    waiting = [];
  }
  close();
  steps.at(-1)?.lines.push(...waiting);
  return steps;
}
