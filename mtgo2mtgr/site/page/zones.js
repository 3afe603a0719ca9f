// What is in each zone at one step.

/** @typedef {import("./state.js").GameObject} GameObject */
/** @typedef {import("./steps.js").Step} Step */

/**
 * In the order in which they came there. With a player, those that they own or, on the battlefield, control.
 * @type {(state: import("./state.js").State, zone: string, player?: string) => GameObject[]}
 */
export function inZone(state, zone, player) {
  /** @param {GameObject} object */
  const isTheirs = ({ owner, controller }) => !player || player === (zone === "battlefield" ? controller : owner);
  const found = [...state.objects.values()].filter((object) => object.zone === zone && isTheirs(object));
  return found.sort((one, other) => one.arrived - other.arrived);
}

/**
 * The top first.
 * @param {Step} step
 */
export const onTheStack = ({ state }) => inZone(state, "stack").reverse();

/**
 * The spells and abilities whose targets are shown: those on the stack, or else the one that has just resolved.
 * @param {Step} step
 */
export function aiming(step) {
  const waiting = onTheStack(step);
  return waiting.length || !step.played ? waiting : [step.played];
}
