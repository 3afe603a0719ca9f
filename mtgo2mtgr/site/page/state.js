// Applies lines to the state, as mtgr/replay.py does. Things are replaced and never changed, so a copy is cheap.

import { after, idOf, isStep, unquoted } from "./mtgr.js";

/** @typedef {import("./mtgr.js").Line} Line */
/** @typedef {number | string} Target an object's id, or a player's name */
/**
 * @typedef {object} Thing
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
/** @typedef {{life: number, poison: number, library: number, counters: Record<string, number>, clock: string, pool: string, guessed: Record<string, boolean>}} Totals */
/**
 * @typedef {object} State
 * @property {Map<number, Thing>} things the live ones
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

export class Replayer {
  /** @param {string[]} players */
  constructor(players) {
    const blank = { life: 0, poison: 0, library: 0, counters: {}, clock: "", pool: "", guessed: {} };
    /** @type {State} */
    this.state = {
      things: new Map(),
      totals: new Map(players.map((name) => [name, blank])),
      turn: 0,
      round: 0,
      active: "",
      step: "",
    };
    /** @type {Map<number, Thing>} ended ones too */
    this.known = new Map();
    this.first = "";
  }

  /** @returns {State} */
  copy() {
    return { ...this.state, things: new Map(this.state.things), totals: new Map(this.state.totals) };
  }

  /** @param {Thing} thing */
  put(thing) {
    this.state.things.set(thing.id, thing);
    this.known.set(thing.id, thing);
  }

  /** @type {(name: string, change: (old: Totals) => Partial<Totals>) => void} */
  total(name, change) {
    const old = this.state.totals.get(name);
    if (old) this.state.totals.set(name, { ...old, ...change(old) });
  }

  /** @param {Line} line */
  apply(line) {
    const thing = this.state.things.get(line.id);
    if (line.verb === "new") this.introduce(line);
    else if (thing) this.change(thing, line);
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
    for (const thing of this.state.things.values()) {
      if (thing.attacking || thing.blocking) this.put({ ...thing, attacking: undefined, blocking: undefined });
    }
  }

  /** @param {Line} line */
  introduce(line) {
    const [kind, , name] = line.words;
    const source = this.known.get(idOf(after(line, "of")));
    const who = after(line, "owner") ? "owner" : "controller";
    const player = unquoted(after(line, who));
    const said = unquoted(line.words[line.words.indexOf(who) - 1]);
    const zone = kind === "emblem" ? "command" : (after(line, "in") ?? "");
    const base = {
      id: line.id,
      kind,
      name: "",
      hidden: false,
      owner: player,
      controller: player,
      zone,
      arrived: line.number,
    };
    const thing = { ...base, ...entering(line), guessed: { zone: line.estimated } };
    if (kind === "card" || kind === "token") this.put({ ...thing, name: unquoted(name) });
    else if (kind === "hidden") this.put({ ...thing, kind: "card", hidden: true });
    else if (kind === "copy" && who === "owner") this.put({ ...thing, name: said, targets: source?.targets });
    else if (kind === "copy") this.put({ ...source, ...thing, kind: "ability", name: source?.name ?? "" });
    else this.put({ ...thing, name: source?.name ?? "", face: source?.face, text: said });
  }

  /** @type {(thing: Thing, zone: string, line: Line) => void} */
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

  /** @type {(thing: Thing, line: Line) => void} */
  change(thing, line) {
    const { verb, words } = line;
    /**
     * A size or a count builds on the last one, so it stays an estimate. Being tapped does not.
     * @type {(change: Partial<Thing>, guess?: string) => void}
     */
    const set = (change, guess = "") => {
      const isEstimated = line.estimated || (guess !== "tapped" && thing.guessed[guess]);
      this.put({ ...thing, ...change, guessed: { ...thing.guessed, [guess]: isEstimated } });
    };
    const [front, back] = thing.name.split(" // ");
    if (verb === "move") this.move(thing, after(line, "->") ?? "", line);
    else if (verb === "play") this.move(thing, "battlefield", line);
    else if (verb === "cast") this.move(thing, "stack", line);
    else if (verb === "cease" || verb === "untracked") this.state.things.delete(thing.id);
    else if (verb === "identify") set({ name: unquoted(words[0]), hidden: false });
    else if (verb === "tap" || verb === "untap") set({ tapped: verb === "tap" }, "tapped");
    else if (verb === "pt") set({ pt: words[2].replace("none", "") }, "pt");
    else if (verb === "types") set({ types: words.slice(words.indexOf("->")).join(" ") });
    else if (verb === "counters")
      set({ counters: { ...thing.counters, [unquoted(words[0])]: Number(words[3]) } }, "counters");
    else if (verb === "attach" || verb === "unattach") set({ attached: idOf(words[0]) });
    else if (verb === "control") set({ controller: unquoted(words[0]) });
    else if (verb === "attack") set({ attacking: targetOf(words[0]) });
    else if (verb === "block") set({ blocking: [...(thing.blocking ?? []), idOf(words[0])] });
    else if (verb === "target") set({ targets: [...(thing.targets ?? []), targetOf(words[0])] });
    else if (verb === "transform") set({ face: !thing.face || thing.face === front ? back : "" });
    else if (verb === "become-copy") set({ ownName: thing.ownName ?? thing.name, name: unquoted(words[1]) });
  }

  /** @param {Line} line */
  changePlayer({ player, verb, words, estimated }) {
    if (verb === "life" || verb === "poison") {
      this.total(player, ({ guessed }) => ({
        [verb]: Number(words[2]),
        guessed: { ...guessed, [verb]: estimated || guessed[verb] },
      }));
    } else if (verb === "counters") {
      const [name, count] = [unquoted(words[0]), Number(words[3])];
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
      for (const thing of this.state.things.values()) {
        if (thing.zone === "library" && thing.owner === player) this.state.things.delete(thing.id);
      }
    }
  }

  /** @param {Line} keyframe */
  replace(keyframe) {
    for (const thing of this.state.things.values()) {
      if (thing.zone !== "outside") this.state.things.delete(thing.id);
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
