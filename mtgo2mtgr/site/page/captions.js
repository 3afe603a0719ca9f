// What a step's caption and its entry in the story say: deaths and life first, and nothing dropped in silence.

import { counted, el, grouped, marked } from "./dom.js";
import { estimatedIf, leastOf, trustIn, trustInObjects } from "./trust.js";
import { listed } from "./words.js";

/** @typedef {import("./steps.js").Step} Step */
/** @typedef {import("./steps.js").Detail} Detail */
/** @typedef {import("./mtgr.js").Game} Game */

const MOST_RESULTS = 3;

/** @type {(game: Game, step: Step, detail: Detail) => import("./dom.js").Trust} */
function trustOf(game, { state }, { estimated, life, about }) {
  // A total that is in doubt from some turn's start has gone wrong in the turn before.
  const turn = state.turn + 1;
  if (life) return leastOf(estimatedIf(estimated), trustIn(game, "life", turn));
  const ofTheBoard = about === "board" || (about === "death" && estimated);
  return leastOf(estimatedIf(estimated), ofTheBoard ? trustInObjects(game, "battlefield", turn) : "exact");
}

/** @type {(game: Game, step: Step, detail: Detail) => HTMLElement} */
export function sentence(game, step, detail) {
  const trust = trustOf(game, step, detail);
  if (trust === "unknown" && detail.life)
    return marked(`${lifeWords(detail.life.player, detail.life.change)}`, estimatedIf(detail.estimated));
  if (trust === "unknown")
    return marked(detail.text.replace(/\d+\/\d+/, "another size"), estimatedIf(detail.estimated));
  return marked(detail.text.replace(/^a(?=n? )/, "A"), trust);
}

/** @type {(player: string, change: number) => string} */
const lifeWords = (player, change) => `${player} ${change > 0 ? "gains" : "loses"} ${Math.abs(change)} life`;

/** @type {(step: Step) => HTMLElement} */
export const headline = ({ title, estimated }) =>
  marked((title || "…").replace(/^a(?=n? )/, "A"), estimatedIf(estimated));

/**
 * One sentence for each player, which ends with the total that their bar shows.
 * @type {(step: Step) => Detail[]}
 */
function lifeResults(step) {
  const changes = step.details.flatMap((detail) => (detail.life ? [{ ...detail.life, detail }] : []));
  return [...grouped(changes, ({ player }) => player)].map(([player, own]) => {
    const change = own.reduce((sum, each) => sum + each.change, 0);
    const total = step.state.totals.get(player)?.life;
    const text = change ? `${lifeWords(player, change)}, to ${total}` : `${player} loses and gains life, to ${total}`;
    const estimated = own.some(({ detail }) => detail.estimated);
    return { text, estimated, minor: false, life: change ? { player, change } : own[0] };
  });
}

/** @type {(step: Step) => Detail[]} */
function deathResults({ details }) {
  const deaths = details.filter(({ about }) => about === "death");
  return [...grouped(deaths, ({ estimated }) => estimated).values()].map((same) => ({
    ...same[0],
    text: `${listed(same.map(({ name }) => name ?? ""))} ${same.length > 1 ? "die" : "dies"}`,
  }));
}

/**
 * The results that matter, and then the others. `most` limits only those.
 * @type {(game: Game, step: Step, most?: number) => HTMLElement[]}
 */
export function results(game, step, most = MOST_RESULTS) {
  const first = [...deathResults(step), ...lifeResults(step)];
  const others = step.details.filter(({ minor, life, about }) => !minor && !life && about !== "death");
  const rest = [...grouped(others, ({ text }) => text).values()].map(([detail, ...same]) =>
    same.length ? { ...detail, text: `${detail.text} (×${same.length + 1})` } : detail,
  );
  const shown = rest.slice(0, Math.max(most - first.length, 0));
  const sentences = [...first, ...shown].map((detail) => sentence(game, step, detail));
  if (shown.length < rest.length)
    sentences.push(el("span", { class: "quiet" }, `and ${counted(rest.length - shown.length, "more result")}`));
  return sentences;
}
