// The notes and corrections of this match: those of the file, and those that the reader has typed, which the browser keeps.

import { withNote } from "./mtgr.js";

/** @typedef {import("./mtgr.js").Game} Game */
/** @typedef {import("./mtgr.js").Line} Line */
/** @typedef {{text: string, glyphs: number[]}} Note */
/** @typedef {Note & {game: string, time: string, event: string, before: string}} Typed `before` is the file's text then */
/** @typedef {{author: string, notes: Typed[], life: Record<string, number>, archetypes: Record<string, string>}} Kept */

const FIXED_TAGS = 12;
/** What the standard's first six glyphs mean. */
export const GLYPHS = ["", "! good", "? poor", "!! very good", "?? very poor", "!? speculative", "?! questionable"];

/** @param {number} glyph */
export const glyphWords = (glyph) => GLYPHS[glyph] || `$${glyph}`;

/** @param {string} time */
const secondsOf = (time) => time.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);

/**
 * Names a line without its ids, which differ when the replay is made again.
 * @type {(game: Game, line: Line) => string}
 */
function eventOf({ lines }, line) {
  /** @param {Line} each */
  const kind = ({ verb, name, player }) => `${name || player} ${verb}`;
  const same = lines.filter((each) => each.time === line.time && kind(each) === kind(line));
  return `${kind(line)} ${same.indexOf(line)}`;
}

export class Notes {
  /**
   * @param {Game[]} games
   * @param {string} text
   */
  constructor(games, text) {
    this.games = games;
    this.text = text;
    this.key = `mtgo2mtgr notes ${games[0].tags.Match}`;
    /** False if the browser will not keep what is typed. */
    this.isKept = true;
    /** @type {Kept} */
    this.kept = { author: "", notes: [], life: {}, archetypes: {} };
    /** @type {Map<Line, Typed>} */
    this.typed = new Map();
    this.load();
  }

  load() {
    try {
      Object.assign(this.kept, JSON.parse(localStorage.getItem(this.key) ?? "{}"));
      this.kept.author ||= localStorage.getItem("mtgo2mtgr author") ?? "";
    } catch {
      this.isKept = false;
    }
    for (const note of this.kept.notes) {
      const line = this.lineOf(note);
      // The archive has taken it over, and may have added to it since.
      const isInTheFile =
        line && line.comment !== note.before && note.text && line.comment.includes(oneLine(note.text));
      if (line && !isInTheFile) this.typed.set(line, note);
    }
  }

  /** @param {Typed} note */
  lineOf({ game: number, time, event }) {
    const game = this.games.find(({ tags }) => tags.Game === number);
    const then = game?.lines.filter((line) => line.time === time) ?? [];
    const same = game && then.find((line) => eventOf(game, line) === event);
    return same ?? game?.lines.findLast((line) => secondsOf(line.time) <= secondsOf(time) && !this.typed.has(line));
  }

  store() {
    this.kept.notes = [...this.typed.values()];
    try {
      localStorage.setItem(this.key, JSON.stringify(this.kept));
      localStorage.setItem("mtgo2mtgr author", this.kept.author);
    } catch {
      this.isKept = false;
    }
  }

  /** @type {(line: Line) => Note} */
  on(line) {
    return this.typed.get(line) ?? { text: line.comment, glyphs: line.glyphs };
  }

  /** @type {(line: Line) => boolean} */
  has(line) {
    const { text, glyphs } = this.on(line);
    return Boolean(text.trim() || glyphs.length || line.variation.length);
  }

  /** @type {(game: Game, line: Line, note: Note) => void} */
  set(game, line, note) {
    const place = { game: game.tags.Game, time: line.time, event: eventOf(game, line), before: line.comment };
    if (note.text === line.comment && `${note.glyphs}` === `${line.glyphs}`) this.typed.delete(line);
    else this.typed.set(line, { ...note, ...place });
    this.store();
  }

  /** @type {(kind: "life" | "archetypes", key: string, value: string) => void} */
  correct(kind, key, value) {
    if (kind === "life" && /^-?\d{1,6}$/.test(value)) this.kept.life[key] = Number(value);
    else if (kind === "archetypes" && value.trim()) this.kept.archetypes[key] = value;
    else delete this.kept[kind][key];
    this.store();
  }

  get isChanged() {
    return this.typed.size + Object.keys({ ...this.kept.life, ...this.kept.archetypes }).length > 0;
  }

  /** The file, with all that has been typed. annotations/annotated_files.py reads it back. */
  saved() {
    if (!this.isChanged) return this.text;
    const rows = this.text.split("\n");
    for (const [line, { text, glyphs }] of this.typed) {
      // An empty comment tells the archive to take the note away.
      const comment = oneLine(text) || (line.comment || line.glyphs.length ? "" : null);
      rows[line.number - 1] = withNote(rows[line.number - 1], glyphs, comment);
    }
    for (const game of [...this.games].reverse()) {
      const tags = this.tagsOf(game);
      const end = rows.indexOf("", game.number);
      const others = rows
        .slice(game.number - 1, end)
        .filter((row) => !Object.hasOwn(tags, /^\[(\w+)/.exec(row)?.[1] ?? ""));
      const added = Object.entries(tags).flatMap(([name, value]) => (value ? [`[${name} ${quoted(value)}]`] : []));
      rows.splice(game.number - 1, end - game.number + 1, ...inOrder([...others, ...added]));
    }
    return rows.join("\n");
  }

  /**
   * Those that change. An empty one is taken out.
   * @type {(game: Game) => Record<string, string>}
   */
  tagsOf({ tags }) {
    const own = Object.entries(this.kept.life).filter(([key]) => key.startsWith(`${tags.Game}:`));
    const life = own.map(([key, total]) => `${key.slice(tags.Game.length + 1)}:${total}`);
    const archetypes = Object.entries(this.kept.archetypes).map(([seat, name]) => [`LOG_Player${seat}Corrected`, name]);
    return {
      LOG_Checksum: "",
      Annotator: this.kept.author.trim() || tags.Annotator || "?",
      LOG_CorrectedLife: [tags.LOG_CorrectedLife, ...life].filter(Boolean).join(" "),
      ...Object.fromEntries(archetypes),
    };
  }
}

/**
 * The format has its first tags in a fixed order, and the others by name.
 * @param {string[]} tags
 */
const inOrder = (tags) => [...tags.slice(0, FIXED_TAGS), ...tags.slice(FIXED_TAGS).sort()];

/** @param {string} text */
const oneLine = (text) =>
  text
    .replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\ufeff]+/gu, " ")
    .normalize()
    .trim();

/** @param {string} text */
const quoted = (text) => `"${oneLine(text).replace(/["\\]/g, "\\$&")}"`;
