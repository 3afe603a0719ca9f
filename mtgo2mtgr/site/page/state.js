// Applies lines to the state, as mtgr/replay.py does. Objects are replaced and never changed, so a copy is cheap.

import { after, idOf, isStep, unquoted } from "./mtgr.js";

/** @typedef {import("./mtgr.js").Line} Line */
/** @typedef {number | string} Target an object's id, or a player's name */
/**
 * @typedef {object} GameObject
 * @property {number} id
 * @property {string} kind
 * @property {string} name
 * @property {boolean} hidden nobody has seen it; otherwise a card with no name is one that the card data lacks
 * @property {string} owner
 * @property {string} controller
 * @property {string} zone
 * @property {number} arrived the line at which it came to its zone
 * @property {string} [ownName] while it is a copy of something else
 * @property {string} [face]
 * @property {string} [types]
 * @property {string} [pt]
 * @property {boolean} [tapped]
 * @property {Record<string, number>} [counters]
 * @property {number} [attached]
 * @property {Target} [attacking]
 * @property {number[]} [blocking]
 * @property {Target[]} [targets]
 * @property {string} [text]
 * @property {Record<string, boolean>} guessed which of zone, pt, counters and tapped are estimates
 */
/**
 * @typedef {object} Totals one player's
 * @property {number} life
 * @property {number} poison
 * @property {number} library
 * @property {Record<string, number>} counters
 * @property {string} clock
 * @property {string} pool
 * @property {Record<string, boolean>} guessed which of life, poison and the counters are estimates
 */
/**
 * @typedef {object} State
 * @property {Map<number, GameObject>} objects the live ones
 * @property {Map<string, Totals>} totals
 * @property {number} turn counting both players' turns
 * @property {number} round as MTGO numbers turns
 * @property {string} active
 * @property {string} step
 */

/** @type {(word: string | undefined) => Target} */
export const targetOf = (word) => idOf(word) || unquoted(word);

/** @param {Line} line */
const entering = (line) => ({
  face: unquoted(after(line, "face")),
  tapped: line.words.includes("tapped"),
  attacking: targetOf(after(line, "attacking")) || undefined,
  types: line.words.includes("types") ? line.words.slice(line.words.indexOf("types")).join(" ") : "",
  pt: after(line, "pt")?.replace("none", ""),
});

/** @param {Line} line */
const countersIn = ({ words }) =>
  Object.fromEntries(
    words.flatMap((word, at) => (word === "counters" ? [[unquoted(words[at + 1]), Number(words[at + 2])]] : [])),
  );

/**
 * A size or a count builds on the last one, so it stays an estimate.
 * @type {(line: Line, object: GameObject, what: string) => Record<string, boolean>}
 */
const stillGuessed = ({ estimated }, { guessed }, what) => ({ ...guessed, [what]: estimated || guessed[what] });

/** @typedef {(line: Line, object: GameObject) => Partial<GameObject>} Change */

/** @type {Change} */
const tapOrUntap = ({ verb, estimated }, { guessed }) => ({
  tapped: verb === "tap",
  guessed: { ...guessed, tapped: estimated },
});

/** @type {Change} */
function transform(_, { name, face }) {
  const [front, back] = name.split(" // ");
  return { face: !face || face === front ? back : "" };
}

/** @type {Record<string, Change>} */
const CHANGE_BY_VERB = {
  identify: ({ words }) => ({ name: unquoted(words[0]), hidden: false }),
  tap: tapOrUntap,
  untap: tapOrUntap,
  pt: (line, object) => ({ pt: line.words[2].replace("none", ""), guessed: stillGuessed(line, object, "pt") }),
  types: ({ words }) => ({ types: words.slice(words.indexOf("->")).join(" ") }),
  counters: (line, object) => ({
    counters: { ...object.counters, [unquoted(line.words[0])]: Number(line.words[3]) },
    guessed: stillGuessed(line, object, "counters"),
  }),
  attach: ({ words }) => ({ attached: idOf(words[0]) }),
  unattach: () => ({ attached: 0 }),
  control: ({ words }) => ({ controller: unquoted(words[0]) }),
  attack: ({ words }) => ({ attacking: targetOf(words[0]) }),
  block: ({ words }, { blocking = [] }) => ({ blocking: [...blocking, idOf(words[0])] }),
  target: ({ words }, { targets = [] }) => ({ targets: [...targets, targetOf(words[0])] }),
  transform,
  "become-copy": ({ words }, { ownName, name }) => ({ ownName: ownName ?? name, name: unquoted(words[1]) }),
};
/** What each line changes of an object that stays where it is. */
const CHANGES = new Map(Object.entries(CHANGE_BY_VERB));

/** A game's state, as its lines are applied one after another. */
export class Replayer {
  /** @param {string[]} players */
  constructor(players) {
    const blank = { life: 0, poison: 0, library: 0, counters: {}, clock: "", pool: "", guessed: {} };
    /** @type {State} */
    this.state = {
      objects: new Map(),
      totals: new Map(players.map((name) => [name, blank])),
      turn: 0,
      round: 0,
      active: "",
      step: "",
    };
    /** @type {Map<number, GameObject>} ended ones too */
    this.known = new Map();
    this.first = "";
  }

  /** @returns {State} */
  copy() {
    return { ...this.state, objects: new Map(this.state.objects), totals: new Map(this.state.totals) };
  }

  /** @param {GameObject} object */
  put(object) {
    this.state.objects.set(object.id, object);
    this.known.set(object.id, object);
  }

  /** @type {(name: string, change: (old: Totals) => Partial<Totals>) => void} */
  total(name, change) {
    const old = this.state.totals.get(name);
    if (old) this.state.totals.set(name, { ...old, ...change(old) });
  }

  /** @param {Line} line */
  apply(line) {
    const object = this.state.objects.get(line.id);
    if (line.verb === "new") this.introduce(line);
    else if (object) this.change(object, line);
    else if (line.player) this.changePlayer(line);
    else if (line.verb === "keyframe") this.replace(line);
    else if (line.verb === "turn") this.beginTurn(Number(line.words[0]), unquoted(line.words[1]));
    else if (isStep(line)) this.beginStep(line.verb);
  }

  /** @type {(turn: number, active: string) => void} */
  beginTurn(turn, active) {
    const { state } = this;
    if (turn % 2 && !this.first) this.first = active;
    if (turn !== state.turn + 1 || !state.turn) state.round = Math.ceil(turn / 2);
    else if (active === this.first && active !== state.active) state.round++;
    Object.assign(state, { turn, active });
    this.beginStep("");
  }

  /** @param {string} step */
  beginStep(step) {
    this.state.step = step;
    for (const [player, { pool }] of this.state.totals) if (pool) this.total(player, () => ({ pool: "" }));
    if (["declare-attackers", "declare-blockers", "combat-damage"].includes(step)) return;
    for (const object of this.state.objects.values()) {
      if (object.attacking || object.blocking) this.put({ ...object, attacking: undefined, blocking: undefined });
    }
  }

  /** @param {Line} line */
  introduce(line) {
    const [kind, , name] = line.words;
    const source = this.known.get(idOf(after(line, "of")));
    const who = after(line, "owner") ? "owner" : "controller";
    const player = unquoted(after(line, who));
    const nameOrText = unquoted(line.words[line.words.indexOf(who) - 1]);
    const object = {
      id: line.id,
      kind,
      name: "",
      hidden: false,
      owner: player,
      controller: player,
      zone: kind === "emblem" ? "command" : (after(line, "in") ?? ""),
      arrived: line.number,
      ...entering(line),
      guessed: { zone: line.estimated },
    };
    if (kind === "card" || kind === "token") {
      this.put({ ...object, name: unquoted(name) });
    } else if (kind === "hidden") {
      this.put({ ...object, kind: "card", hidden: true });
    } else if (kind === "copy" && who === "owner") {
      this.put({ ...object, name: nameOrText, targets: source?.targets });
    } else if (kind === "copy") {
      this.put({ ...source, ...object, kind: "ability", name: source?.name ?? "" });
    } else {
      this.put({ ...object, name: source?.name ?? "", face: source?.face, text: nameOrText });
    }
  }

  /** @type {(object: GameObject, zone: string, line: Line) => void} */
  move({ id, kind, name, ownName, hidden, owner, controller, zone: origin }, zone, line) {
    this.total(owner, ({ library }) => ({
      library: library + Number(zone === "library") - Number(origin === "library"),
    }));
    const guessed = { zone: line.estimated };
    this.put({
      id,
      kind,
      name: ownName ?? name,
      hidden,
      owner,
      controller,
      zone,
      arrived: line.number,
      ...entering(line),
      guessed,
    });
  }

  /** @type {(object: GameObject, line: Line) => void} */
  change(object, line) {
    const { verb } = line;
    if (verb === "move") this.move(object, after(line, "->") ?? "", line);
    else if (verb === "play") this.move(object, "battlefield", line);
    else if (verb === "cast") this.move(object, "stack", line);
    else if (verb === "cease" || verb === "untracked") this.state.objects.delete(object.id);
    else if (CHANGES.has(verb)) this.put({ ...object, ...CHANGES.get(verb)?.(line, object) });
  }

  /** @param {Line} line */
  changePlayer({ player, verb, words, estimated }) {
    if (verb === "life" || verb === "poison") {
      this.total(player, ({ guessed }) => ({
        [verb]: Number(words[2]),
        guessed: { ...guessed, [verb]: estimated || guessed[verb] },
      }));
    } else if (verb === "counters") {
      const name = unquoted(words[0]);
      const count = Number(words[3]);
      this.total(player, (old) => ({
        counters: { ...old.counters, [name]: count },
        guessed: { ...old.guessed, [name]: estimated || old.guessed[name] },
      }));
    } else if (verb === "add") {
      this.total(player, ({ pool }) => ({ pool: pool + words[0] }));
    } else if (verb === "pay" || verb === "lose-mana") {
      const spent = words[0].match(/\{.\}/g) ?? [];
      this.total(player, ({ pool }) => ({ pool: spent.reduce((left, symbol) => left.replace(symbol, ""), pool) }));
    } else if (verb === "priority" && words[0] === "clock") {
      for (const at of [1, 3]) this.total(unquoted(words[at]), () => ({ clock: words[at + 1] }));
    } else if (verb === "shuffle") {
      for (const object of this.state.objects.values()) {
        if (object.zone === "library" && object.owner === player) this.state.objects.delete(object.id);
      }
    }
  }

  /** @param {Line} keyframe */
  replace(keyframe) {
    for (const object of this.state.objects.values()) {
      if (object.zone !== "outside") this.state.objects.delete(object.id);
    }
    for (const entry of keyframe.children) {
      const old = this.known.get(entry.id);
      if (entry.verb === "player") {
        const [life, poison, library] = ["life", "poison", "library"].map((name) => Number(after(entry, name)));
        const clock = after(entry, "clock") ?? "";
        this.total(unquoted(entry.words[0]), () => ({ life, poison, library, clock, counters: countersIn(entry) }));
      } else if (old && entry.verb === "effect") {
        this.put(old);
      } else if (old) {
        const controller = (entry.verb === "battlefield" && unquoted(entry.words[0])) || old.controller;
        const shown = { ...entering(entry), counters: countersIn(entry), attached: idOf(after(entry, "attached")) };
        this.put({ ...old, ...shown, name: old.name || entry.name, zone: entry.verb, controller });
      }
    }
  }
}
