// Splits a .mtgr text into games and lines. It has been parsed already, so nothing is checked here.

/**
 * @typedef {object} Line
 * @property {number} number its place in the file
 * @property {string} time
 * @property {number} id of the object that it is about, or 0
 * @property {string} name beside that id
 * @property {string} player whom it is about, or ""
 * @property {string} verb
 * @property {string[]} words after the verb, as written
 * @property {string} cause as written
 * @property {boolean} estimated
 * @property {string} comment
 * @property {number[]} glyphs
 * @property {string[]} variation the rows of those that follow it
 * @property {Line[]} children a keyframe's or a deck's entries
 */
/** @typedef {{tags: Record<string, string>, players: string[], lines: Line[], number: number}} Game `number` is its first line's */

const WORD = /"(?:[^"\\]|\\.)*"|(?:\{[^}]*\})+|\S+/gs;

const MANA_SYMBOL = String.raw`(?:\d+|[WUBRGCSXYZP])(?:/[WUBRGP]){0,2}`;
const ANNOTATED = new RegExp(
  String.raw`^((?:"(?:[^"\\]|\\.)*"|[^"])*?)((?: \$\d+)*)(?: \{(?!${MANA_SYMBOL}\})([^}]*)\})?( ;.*)?$`,
  "s",
);

/**
 * A row's statement, glyphs, comment and remark.
 * @type {(row: string) => (string | undefined)[]}
 */
const partsOf = (row) => (/[{$;]/.test(row) && ANNOTATED.exec(row)?.slice(1)) || [row];

/**
 * A comment has no escapes, so braces that look the same stand in, as in mtgr/writer.py.
 * @type {(row: string, glyphs: number[], comment: string | null) => string}
 */
export function withNote(row, glyphs, comment) {
  const [statement, , , remark = ""] = partsOf(row);
  const safe = (comment ?? "").replaceAll("{", "\uff5b").replaceAll("}", "\uff5d");
  const padding = new RegExp(`^${MANA_SYMBOL}$`).test(safe) ? " " : "";
  const braces = comment === null ? "" : ` {${safe}${padding}}`;
  return `${statement}${glyphs.map((glyph) => ` $${glyph}`).join("")}${braces}${remark}`;
}

/** @param {string | undefined} word */
export const unquoted = (word) =>
  word?.[0] === '"' ? word.slice(1, -1).replace(/\\(.)/g, (_, next) => (next === "n" ? "\n" : next)) : "";

/** @param {string | undefined} word */
export const idOf = (word) => Number(/^(?:cost:)?#(\d+)$/.exec(word ?? "")?.[1] ?? 0);

/** @type {(line: Line, keyword: string) => string | undefined} */
export const after = ({ words }, keyword) => (words.includes(keyword) ? words[words.indexOf(keyword) + 1] : undefined);

/** @type {(text: string, number: number) => Line} */
function readLine(text, number) {
  const [statement = "", glyphs = "", comment = "", remark = ""] = partsOf(text);
  const [time, ...words] = statement.match(WORD) ?? [""];
  const id = idOf(words[0]) && idOf(words.shift());
  const quoted = words[0]?.[0] === '"' ? unquoted(words.shift()) : "";
  const verb = words.shift() ?? "";
  const cause = words.includes("by") && !verb.includes("_") ? words.splice(words.indexOf("by"))[1] : "";
  const estimated = /^ ;\s*estimated\b/.test(remark);
  return {
    number,
    time,
    id: verb === "new" ? idOf(words[1]) : id,
    name: id ? quoted : "",
    player: id ? "" : quoted,
    verb,
    words,
    cause,
    estimated,
    comment: comment.replaceAll("\uff5b", "{").replaceAll("\uff5d", "}").trim(),
    glyphs: glyphs.split(" $").slice(1).map(Number),
    variation: [],
    children: [],
  };
}

/**
 * A row of a variation, without the ids and quotes that only a program needs.
 * @param {string} row
 */
const readably = (row) =>
  row
    .slice(1)
    .replace(/#h?\d+ (?=")|"/g, "")
    .trim();

/** @param {string} text */
export function readGames(text) {
  /** @type {Game[]} */
  const games = [];
  /** @type {{line: Line, depth: number} | null} */
  let parent = null;
  for (const [at, row] of text.split("\n").entries()) {
    if (row.startsWith("[Mtgr ")) games.push({ tags: {}, players: [], lines: [], number: at + 1 });
    const game = games[games.length - 1];
    const tag = /^\[(\w+) (".*")\]$/s.exec(row);
    const depth = /^\d+:\S+( +)/.exec(row)?.[1].length;
    if (tag) {
      game.tags[tag[1]] = unquoted(tag[2]);
      game.players = [game.tags.Player1, game.tags.Player2];
    } else if (depth) {
      const line = readLine(row, at + 1);
      if (parent && depth > parent.depth) {
        parent.line.children.push(line);
        parent.line.comment = `${parent.line.comment} ${line.comment}`.trim();
      } else {
        game.lines.push(line);
        parent = ["keyframe", "deck", "priority"].includes(line.verb) ? { line, depth } : null;
      }
    } else if (row.startsWith("- ")) game.lines.at(-1)?.variation.push(readably(row));
  }
  return games;
}

export const STEP_NAMES = new Map([
  ["untap", "untap"],
  ["upkeep", "upkeep"],
  ["draw", "draw step"],
  ["precombat-main", "first main phase"],
  ["beginning-of-combat", "beginning of combat"],
  ["declare-attackers", "attackers"],
  ["declare-blockers", "blockers"],
  ["combat-damage", "combat damage"],
  ["end-of-combat", "end of combat"],
  ["postcombat-main", "second main phase"],
  ["end", "end step"],
  ["cleanup", "cleanup"],
]);

/** @param {Line} line */
export const isStep = (line) => !line.id && !line.player && STEP_NAMES.has(line.verb);
