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
 * @property {Line[]} children a keyframe's or a deck's entries
 */
/** @typedef {{tags: Record<string, string>, players: string[], lines: Line[]}} Game */

const WORD = /"(?:[^"\\]|\\.)*"|;.*|(?:\{[^}]*\})+|\S+/gs;

/** @param {string | undefined} word */
export const unquoted = (word) =>
  word?.[0] === '"' ? word.slice(1, -1).replace(/\\(.)/g, (_, next) => (next === "n" ? "\n" : next)) : "";

/** @param {string | undefined} word */
export const idOf = (word) => Number(/^(?:cost:)?#(\d+)$/.exec(word ?? "")?.[1] ?? 0);

/** @type {(line: Line, keyword: string) => string | undefined} */
export const after = ({ words }, keyword) => (words.includes(keyword) ? words[words.indexOf(keyword) + 1] : undefined);

/** @type {(text: string, number: number) => Line} */
function readLine(text, number) {
  const [time, ...words] = text.match(WORD) ?? [""];
  const remark = words.at(-1)?.[0] === ";" ? words.pop() : "";
  const id = idOf(words[0]) && idOf(words.shift());
  const quoted = words[0]?.[0] === '"' ? unquoted(words.shift()) : "";
  const verb = words.shift() ?? "";
  const cause = words.includes("by") && !verb.includes("_") ? words.splice(words.indexOf("by"))[1] : "";
  const estimated = /^;\s*estimated\b/.test(remark ?? "");
  const line = { number, time, id, name: id ? quoted : "", player: id ? "" : quoted, verb, words, cause, estimated };
  return verb === "new" ? { ...line, id: idOf(words[1]), children: [] } : { ...line, children: [] };
}

/** @param {string} text */
export function readGames(text) {
  /** @type {Game[]} */
  const games = [];
  /** @type {{line: Line, depth: number} | null} */
  let parent = null;
  for (const [at, row] of text.split("\n").entries()) {
    if (row.startsWith("[Mtgr ")) games.push({ tags: {}, players: [], lines: [] });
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
      } else {
        game.lines.push(line);
        parent = ["keyframe", "deck", "priority"].includes(line.verb) ? { line, depth } : null;
      }
    }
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
