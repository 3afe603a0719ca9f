// Draws a card: small on the board, and large when it is pointed at.

import { byId, el, marked, pageData, refill } from "./dom.js";
import { label } from "./words.js";

/** @typedef {import("./state.js").Thing} Thing */
/** @typedef {{cost?: string, types?: string, colors?: string, pt?: string, text?: string, picture?: string}} Face */

export const REPLAY = /** @type {{text: string, faces: Record<string, Face>}} */ (pageData());
const FACES = new Map(Object.entries(REPLAY.faces));
const MAIN_TYPES = /Artifact|Battle|Creature|Enchantment|Instant|Land|Planeswalker|Sorcery/gi;
/** @type {Set<string>} */
const failedPictures = new Set();

/** @type {(thing: Thing) => Face} */
const faceOf = (thing) => FACES.get((thing.kind === "token" ? "token " : "") + label(thing)) ?? {};

/** @param {Thing} thing */
export const isLand = (thing) => !thing.pt && /\bland\b/.test(thing.types ?? "");

/** @param {Face} face */
function frameOf({ colors: all = "", types = "" }) {
  if (all.length === 2) return `--a:var(--${all[0]});--b:var(--${all[1]})`;
  const frame = all.length > 2 ? "gold" : all || (types.includes("Land") ? "land" : "C");
  return `--a:var(--${frame});--b:var(--${frame})`;
}

/** @param {string} text */
const withSymbols = (text) =>
  text.split(/\{([^{}]{1,5})\}/).map((part, at) => {
    const color = /[WUBRG]/.exec(part)?.[0] ?? "C";
    return at % 2 ? el("i", { class: "pip", style: `background:var(--${color})` }, part) : part;
  });

/** @param {Face} face */
function pictureOf({ picture }) {
  if (!picture || failedPictures.has(picture)) return null;
  const image = el("img", { src: picture, alt: "" });
  image.addEventListener("error", () => failedPictures.add(picture) && image.remove());
  return image;
}

/** @type {(thing: Thing, what: string, value: string) => HTMLElement} */
const guessable = (thing, what, value) =>
  marked(value, value === "?" ? "unknown" : thing.guessed[what] ? "estimated" : "exact");

/** @type {(thing: Thing, large: boolean) => (HTMLElement | null | false)[]} */
function printed(thing, large) {
  const face = faceOf(thing);
  const isAbility = thing.kind !== "card" && thing.kind !== "token" && thing.kind !== "copy";
  const types = (large ? face.types : (thing.types || face.types)?.match(MAIN_TYPES)?.join(" ")) ?? "";
  const pt = thing.zone === "battlefield" ? thing.pt : !isAbility && face.pt;
  const counters = Object.entries(thing.counters ?? {}).filter(([, count]) => count);
  const text = (isAbility ? thing.text : (large || thing.zone === "stack") && face.text) || "";
  return [
    el(
      "b",
      {
        class: "name",
        style: `--letters:${Math.max(
          ...label(thing)
            .split(/[ -]/)
            .map((word) => word.length),
        )}`,
      },
      thing.name || thing.kind === "emblem" ? label(thing) : thing.hidden ? "Face down" : "Unnamed card",
    ),
    !isAbility && el("span", { class: "cost" }, ...withSymbols(face.cost ?? "")),
    el("span", { class: "art" }, ...withSymbols(text)),
    el("span", { class: "types" }, isAbility ? thing.kind : `${thing.kind === "card" ? "" : `${thing.kind} `}${types}`),
    !isAbility && pictureOf(face),
    el(
      "span",
      { class: "counters" },
      ...counters.map(([name, count]) => guessable(thing, "counters", `${count} ${name}`)),
    ),
    !!pt && el("span", { class: "pt" }, guessable(thing, "pt", pt)),
    !large && thing.guessed.zone && el("span", { class: "guess", title: "estimated to be here" }, "≈"),
  ];
}

/** @param {Thing} thing */
const notesOn = (thing) =>
  [
    thing.tapped && (thing.guessed.tapped ? "probably tapped" : "tapped"),
    thing.attacking && "attacking",
    thing.blocking && "blocking",
    thing.guessed.zone && "estimated to be here",
    !thing.name && !thing.hidden && thing.kind === "card" && "the card data lacks its name",
  ].filter(Boolean);

/** @param {Thing} [thing] */
export function preview(thing) {
  const large = thing && el("div", { class: "card large", style: frameOf(faceOf(thing)) }, ...printed(thing, true));
  refill(byId("preview"), large, thing && el("p", {}, notesOn(thing).join(", "))).hidden = !thing;
}

/** @param {Thing} thing */
export const previewing = (thing) => ({
  onmouseenter: () => preview(thing),
  onmouseleave: () => preview(),
  onfocus: () => preview(thing),
  onclick: () => preview(thing),
  onblur: () => preview(),
});

/** @param {Thing[]} pile of equal things */
export function drawn(pile) {
  const [thing] = pile;
  const ids = pile.map(({ id }) => id).join(" ");
  if (thing.hidden && thing.zone !== "battlefield")
    return el("span", { class: "card back", "data-ids": ids, role: "img", "aria-label": "A hidden card" });
  const marks = {
    tapped: thing.tapped,
    unsure: thing.guessed.zone || (thing.tapped && thing.guessed.tapped),
    fighting: thing.attacking || thing.blocking,
    pile: pile.length > 1,
  };
  const classes = Object.entries(marks).flatMap(([name, on]) => (on ? [name] : []));
  return el(
    "button",
    { class: ["card", ...classes].join(" "), style: frameOf(faceOf(thing)), "data-ids": ids, ...previewing(thing) },
    ...printed(thing, false),
    pile.length > 1 && el("span", { class: "copies" }, `×${pile.length}`),
    el("span", { class: "unseen" }, notesOn(thing).join(", ")),
  );
}
