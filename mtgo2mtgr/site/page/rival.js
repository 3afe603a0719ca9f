// What the list says of one opponent: the record, and their cards as a decklist to copy.

import { ARCHIVE, cardOf, RECORD } from "./archive.js";
import { byId, el, grouped, refill } from "./dom.js";
import { matchRecord } from "./records.js";
import { theirDeck } from "./rows.js";

/** @param {string} opponent */
function decklistOf(opponent) {
  const [, letters = ""] = ARCHIVE.lastSeen.find(([word]) => ARCHIVE.words[word] === opponent) ?? [];
  return [...grouped(letters, cardOf)].map(([card, copies]) => `${copies.length} ${card}`).join("\n");
}

/** @param {string} decklist */
function copyable(decklist) {
  const rows = Math.min(decklist.split("\n").length, 12);
  const text = /** @type {HTMLTextAreaElement} */ (
    el("textarea", { id: "their-list", readonly: "", rows, "aria-label": "Their cards" }, decklist)
  );
  const button = el("button", {}, "Copy as a decklist");
  button.addEventListener("click", () => {
    text.select();
    navigator.clipboard?.writeText(decklist).then(
      () => refill(button, "Copied"),
      () => refill(button, "Selected: copy it now"),
    );
  });
  return el("details", {}, el("summary", {}, "The cards seen from them then"), text, button);
}

/** @type {(opponent: string | null) => void} */
export function drawRival(opponent) {
  const matches = RECORD.filter((match) => match.opponent === opponent);
  byId("rival").hidden = !matches.length;
  if (!opponent || !matches.length) return;
  const last = matches.find(({ file }) => file);
  const decklist = decklistOf(opponent);
  refill(
    byId("rival"),
    el("h2", {}, `${matchRecord(matches).score} against ${opponent}`),
    last
      ? el(
          "p",
          {},
          "They last played ",
          theirDeck(last),
          last.theirCards && ` (${last.theirCards})`,
          last.when && `, on ${last.when}`,
          ".",
        )
      : el("p", {}, "None of these matches has a replay."),
    decklist && copyable(decklist),
  );
}
