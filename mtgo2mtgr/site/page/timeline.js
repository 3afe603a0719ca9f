// Both players' life through the game, over a slider of its steps.

import { byId, refill, svg } from "./dom.js";
import { trustIn } from "./trust.js";

/** @type {(game: import("./mtgr.js").Game, steps: import("./steps.js").Step[], near: string) => void} */
export function drawTimeline(game, steps, near) {
  const lives = game.players.map((player) =>
    steps.map(({ state }) => Math.max(state.totals.get(player)?.life ?? 0, 0)),
  );
  const most = Math.max(...lives.flat(), 1);
  /** @param {number} at */
  const x = (at) => (100 * at) / Math.max(steps.length - 1, 1);
  const trust = trustIn(game, "life", 0);
  const curves = lives.map((life, seat) => {
    const d = life.map((value, at) => `${at ? `H${x(at)}V` : "M0,"}${96 - (90 * value) / most}`).join("");
    return svg("path", { d, class: `${game.players[seat] === near ? "near" : "far"} ${trust}` });
  });
  const turns = steps.flatMap((step, at) => (step.kind === "turn" ? [{ at, ...step.state }] : []));
  const starts = turns.filter(({ round }, at) => round !== turns[at - 1]?.round);
  const width = byId("chart").clientWidth / 100;
  const labelled = starts.filter(({ at }, next) => (x(starts[next + 1]?.at ?? steps.length - 1) - x(at)) * width > 17);
  const doubt = steps.findIndex(({ state }) => trustIn(game, "life", state.turn) === "doubtful");
  refill(
    byId("chart"),
    doubt >= 0 && svg("rect", { class: "doubt", x: `${x(doubt)}%`, width: "100%", height: "100%" }),
    doubt >= 0 && svg("text", { class: "doubt", x: "100%", dx: -3, y: 11, "text-anchor": "end" }, "life in doubt !"),
    ...starts.map(({ at }) => svg("line", { x1: `${x(at)}%`, x2: `${x(at)}%`, y1: 0, y2: "100%" })),
    ...labelled.map(({ at, round }) => svg("text", { x: `${x(at)}%`, dx: 3, y: "92%" }, `${round}`)),
    trust !== "unknown" && svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...curves),
  );
  byId("slider").setAttribute("max", `${steps.length - 1}`);
}
