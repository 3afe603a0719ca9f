// Draws the lines from attackers, blockers and spells to what they are aimed at.

import { byId, refill, svg } from "./dom.js";
import { aiming, inZone } from "./zones.js";

/** @typedef {import("./steps.js").Step} Step */
/** @typedef {import("./mtgr.js").Game} Game */

/** @type {(game: Game, step: Step) => void} */
export function drawArrows(game, step) {
  const box = byId("table").getBoundingClientRect();
  /** @type {(target: import("./state.js").Target, within?: string) => number[] | undefined} */
  const middle = (target, within = ":is(.side, #stack)") => {
    const selector =
      typeof target === "string"
        ? `[data-seat="${game.players.indexOf(target)}"] .life`
        : `${within} [data-ids~="${target}"]`;
    const rect = document.querySelector(selector)?.getBoundingClientRect();
    return rect && [rect.x + rect.width / 2 - box.x, rect.y + rect.height / 2 - box.y];
  };
  /** @type {(kind: string, from?: number[], to?: number[]) => SVGElement[]} */
  const line = (kind, from, to) => {
    if (!from || !to) return [];
    const short = Math.min(16 / Math.hypot(to[0] - from[0], to[1] - from[1]), 0.3);
    const [x2, y2] = [0, 1].map((axis) => to[axis] + (from[axis] - to[axis]) * short);
    return [
      svg("line", { class: kind, x1: from[0], y1: from[1], x2, y2 }),
      svg("circle", { class: kind, cx: x2, cy: y2, r: 4 }),
    ];
  };
  const blocked = new Set(inZone(step.state, "battlefield").flatMap((object) => object.blocking ?? []));
  const fights = inZone(step.state, "battlefield").flatMap(({ id, attacking, blocking = [] }) => [
    ...(attacking && !blocked.has(id) ? line("attack", middle(id), middle(attacking)) : []),
    ...blocking.flatMap((attacker) => line("block", middle(id), middle(attacker))),
  ]);
  const aims = aiming(step).flatMap(({ id, targets = [] }) =>
    targets.flatMap((to) => line("target", middle(id, "#middle"), middle(to))),
  );
  refill(byId("lines"), ...fights, ...aims);
}
