// How far a value can be trusted. It is as uncertain as the least certain thing that it rests on.

/** @typedef {import("./dom.js").Trust} Trust */
/** @typedef {import("./mtgr.js").Game} Game */

/** @type {Trust[]} */
const ORDER = ["exact", "estimated", "doubtful", "unknown"];

/** @type {(...trusts: Trust[]) => Trust} */
export const leastOf = (...trusts) => ORDER[Math.max(...trusts.map((trust) => ORDER.indexOf(trust)))];

/** @type {(isEstimated: unknown) => Trust} */
export const estimatedIf = (isEstimated) => (isEstimated ? "estimated" : "exact");

/**
 * The turn from which each value is in doubt.
 * @type {(game: Game) => [what: string, turn: number][]}
 */
export const doubtsOf = ({ tags }) =>
  [...(tags.LOG_Doubtful ?? "").matchAll(/(\w+):(\d+)/g)].map(([, what, turn]) => [what, Number(turn)]);

/** @type {(game: Game, what: string, turn: number) => Trust} */
export function trustIn(game, what, turn) {
  if (game.tags.LOG_Unknown?.includes(what)) return "unknown";
  if (doubtsOf(game).some(([value, from]) => value === what && turn >= from)) return "doubtful";
  return estimatedIf(game.tags.LOG_Estimated?.includes(what));
}

/**
 * For the objects in a zone, each of which says for itself whether it is an estimate.
 * @type {(game: Game, zone: string, turn: number) => Trust}
 */
export function trustInObjects(game, zone, turn) {
  const trust = trustIn(game, zone, turn);
  return trust === "estimated" ? "exact" : trust;
}
