// The top of a match's page: what match it is, and a button for each game.

import { byId, el, localTime, marked, refill } from "./dom.js";
import { trustIn } from "./trust.js";

/** @typedef {import("./mtgr.js").Game} Game */

/** @param {Game} game */
function outcome(game) {
  const { tags } = game;
  const winner = { "1-0": tags.Player1, "0-1": tags.Player2 }[tags.Result];
  if (tags.LOG_Disputed) return winner ? `${winner} won, disputed` : "disputed";
  if (winner) return marked(`${winner} won`, trustIn(game, "result", 0));
  return tags.Result === "*" ? "unfinished" : "drawn";
}

/** @param {Game} game */
function exactness({ tags }) {
  if (tags.LOG_Evidence === "narration") return "estimated";
  return tags.LOG_Evidence === "states" && !tags.LOG_ObservedTurns ? "exact" : "partly exact";
}

/** @param {string | undefined} value */
const isKnown = (value) => Boolean(value) && value !== "?" && value !== "-";

/** @param {Game} game */
function factsOf(game) {
  const { tags } = game;
  const moment = localTime(`${tags.Date.replaceAll(".", "-")} ${tags.UTCTime ?? ""}`.trim());
  return [
    isKnown(tags.Event) && tags.Event,
    isKnown(tags.Round) && `Round ${tags.Round}`,
    isKnown(tags.Format) && !tags.Event.includes(tags.Format) && marked(tags.Format, trustIn(game, "format", 0)),
    tags.LOG_Set && !tags.Event.includes(tags.LOG_Set) && tags.LOG_Set,
    isKnown(tags.Date) ? marked(moment, trustIn(game, "date", 0)) : "Date ?",
    tags.LOG_Evidence && exactness(game),
  ].filter(Boolean);
}

/** @type {(games: Game[], shown: Game, open: (game: number) => void) => void} */
export function drawHeading(games, shown, open) {
  refill(byId("about"), ...factsOf(shown).flatMap((fact, at) => [at > 0 && " · ", fact]));
  byId("disputed").hidden = !games.some(({ tags }) => tags.LOG_Disputed);
  const buttons = games.map((game, at) =>
    el(
      "button",
      { "aria-pressed": `${game === shown}`, onclick: () => open(at) },
      `Game ${game.tags.Game}`,
      el("small", {}, ": ", outcome(game)),
    ),
  );
  const hadTheFocus = byId("games").contains(document.activeElement);
  refill(byId("games"), ...buttons);
  if (hadTheFocus) buttons[games.indexOf(shown)].focus();
}
