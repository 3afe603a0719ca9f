// Draws a card: small on the board, and large when it is pointed at.

import { byId, el, marked, pageData, refill } from "./dom.js";
import { estimatedIf, leastOf } from "./trust.js";
import { label } from "./words.js";

/** @typedef {import("./state.js").GameObject} GameObject */
/**
 * @typedef {object} Face as site/match_page.py gives it
 * @property {string} [cost]
 * @property {string} [types]
 * @property {string} [colors]
 * @property {string} [pt]
 * @property {string} [text]
 * @property {string} [understood] in place of a text that the card data lacks
 * @property {string[]} [others] the names of the card's other faces
 * @property {string} [picture] its address
 */
/** @typedef {import("./dom.js").Trust} Trust */

export const REPLAY = /** @type {{text: string, faces: Record<string, Face>}} */ (pageData());
const FACES = new Map(Object.entries(REPLAY.faces));
const HOW_TO_GET_TEXTS = "For its printed text, run “mtgo2mtgr cards update” and make this page again.";
const MAIN_TYPES = /Artifact|Battle|Creature|Enchantment|Instant|Land|Planeswalker|Sorcery/gi;
/** @type {Set<string>} */
const failedPictures = new Set();

/** @type {(object: GameObject) => Face} */
const faceOf = (object) => FACES.get((object.kind === "token" ? "token " : "") + label(object)) ?? {};

/** @param {GameObject} object */
export const isLand = (object) => !object.pt && /\bland\b/.test(object.types ?? "");

/** @param {Face} face */
function frameOf({ colors: all = "", types = "" }) {
  if (all.length === 2) return `--a:var(--${all[0]});--b:var(--${all[1]})`;
  const colorless = types.includes("Land") ? "land" : "C";
  const frame = all.length > 2 ? "gold" : all || colorless;
  return `--a:var(--${frame});--b:var(--${frame})`;
}

/** @param {string} text */
export const withSymbols = (text) =>
  text.split(/\{([^{}]{1,5})\}/).map((part, at) => {
    const color = /[WUBRG]/.exec(part)?.[0] ?? "C";
    return at % 2 ? el("i", { class: "pip", style: `background:var(--${color})` }, part) : part;
  });

/** @param {Face} face */
const understood = (face) => face.understood && `What is understood of it:\n${face.understood}`;

/** @param {Face} face */
function pictureOf({ picture }) {
  if (!picture || failedPictures.has(picture)) return null;
  const image = el("img", { src: picture, alt: "" });
  image.addEventListener("error", () => failedPictures.add(picture) && image.remove());
  return image;
}

/**
 * `trust` is that in the board. A size rests on the counters too.
 * @type {(object: GameObject, what: "pt" | "counters", trust: Trust) => Trust}
 */
const trustInPart = ({ guessed }, what, trust) => leastOf(trust, estimatedIf(guessed[what] || guessed.counters));

/** @type {(object: GameObject, name: string, count: number, trust: Trust) => HTMLElement} */
function counterOn(object, name, count, trust) {
  const own = trustInPart(object, "counters", trust);
  return own === "unknown" ? el("span", { class: own, title: own }, `? ${name}`) : marked(`${count} ${name}`, own);
}

/** @type {(object: GameObject, trust: Trust) => HTMLElement | false} */
function badgeOf({ guessed }, trust) {
  if (trust === "unknown") return el("span", { class: "guess", title: "it may have left" }, "?");
  return guessed.zone && el("span", { class: "guess", title: "estimated to be here" }, "≈");
}

/**
 * Whether it is an ability, an effect or an emblem, which has only its source's name and a text.
 * @param {GameObject} object
 */
const isAbility = ({ kind }) => !["card", "token", "copy"].includes(kind);

/** @param {GameObject} object */
function nameOn(object) {
  const longestWord = Math.max(
    ...label(object)
      .split(/[ -]/)
      .map((word) => word.length),
  );
  const style = `--letters:${longestWord}`;
  if (object.name || object.kind === "emblem") return el("b", { class: "name", style }, label(object));
  return el("b", { class: "name", style }, object.hidden ? "Face down" : "Unnamed card");
}

/** @type {(object: GameObject, large: boolean) => string} */
function typesOn(object, large) {
  if (isAbility(object)) return object.kind;
  const face = faceOf(object);
  const types = large ? face.types : (object.types || face.types)?.match(MAIN_TYPES)?.join(" ");
  return object.kind === "card" ? (types ?? "") : `${object.kind} ${types ?? ""}`;
}

/** @type {(object: GameObject, large: boolean) => string} */
function textOn(object, large) {
  const face = faceOf(object);
  if (isAbility(object) && object.text) return object.text;
  if (!isAbility(object) && face.text && (large || object.zone === "stack")) return face.text;
  return (large && understood(face)) || "";
}

/** @type {(object: GameObject, trust: Trust) => HTMLElement | null} */
function sizeOn(object, trust) {
  const pt = object.zone === "battlefield" ? object.pt : !isAbility(object) && faceOf(object).pt;
  if (!pt) return null;
  return el("span", { class: "pt" }, marked(pt, pt === "?" ? "unknown" : trustInPart(object, "pt", trust)));
}

/**
 * All that stands on a card's face.
 * @type {(object: GameObject, large: boolean, trust: Trust) => (HTMLElement | null | false)[]}
 */
function printed(object, large, trust) {
  const face = faceOf(object);
  const counters = Object.entries(object.counters ?? {}).filter(([, count]) => count);
  return [
    nameOn(object),
    !isAbility(object) && el("span", { class: "cost" }, ...withSymbols(face.cost ?? "")),
    el("span", { class: "art" }, ...withSymbols(textOn(object, large))),
    el("span", { class: "types" }, typesOn(object, large)),
    !isAbility(object) && pictureOf(face),
    el("span", { class: "counters" }, ...counters.map(([name, count]) => counterOn(object, name, count, trust))),
    sizeOn(object, trust),
    !large && badgeOf(object, trust),
  ];
}

/** @param {GameObject} object */
const remarksOn = (object) =>
  [
    object.tapped && (object.guessed.tapped ? "probably tapped" : "tapped"),
    object.attacking && "attacking",
    object.blocking && "blocking",
    object.guessed.zone && "estimated to be here",
    !object.name && !object.hidden && object.kind === "card" && "the card data lacks its name",
  ].filter(Boolean);

/** @param {string} name */
function otherFace(name) {
  const face = FACES.get(name) ?? {};
  const heading = [face.types, face.pt].filter(Boolean).join(" ");
  const text = face.text || understood(face) || "";
  return el(
    "p",
    { class: "other-face" },
    el("b", {}, `${name} `),
    ...withSymbols(`${face.cost ?? ""}\n${heading}\n${text}`),
  );
}

/** @type {(object?: GameObject, trust?: Trust) => void} */
export function preview(object, trust = "exact") {
  byId("preview").hidden = !object;
  if (!object) return void refill(byId("preview"));
  const face = faceOf(object);
  const isACard = object.kind === "card" || object.kind === "copy";
  refill(
    byId("preview"),
    el("div", { class: "card large", style: frameOf(face) }, ...printed(object, true, trust)),
    ...(isACard ? (face.others ?? []).map(otherFace) : []),
    el("p", {}, remarksOn(object).join(", ")),
    isACard && object.name && !face.text && face.understood && el("p", { class: "quiet" }, HOW_TO_GET_TEXTS),
  );
}

/**
 * A tap also sends a mouse's events. A preview that opened on those would lie under the finger, and take the tap.
 * @type {(object: GameObject, trust?: Trust) => Record<string, (event: any) => void>}
 */
export const previewing = (object, trust) => ({
  onpointerenter: (event) => event.pointerType === "mouse" && preview(object, trust),
  onpointerleave: (event) => event.pointerType === "mouse" && preview(),
  onfocus: (event) => event.target.matches(":focus-visible") && preview(object, trust),
  onclick: () => preview(object, trust),
  onblur: () => preview(),
});

/**
 * A pile is of equal objects. `trust` is that in their zone as a whole.
 * @type {(pile: GameObject[], trust?: Trust) => HTMLElement}
 */
export function drawn(pile, trust = "exact") {
  const [object] = pile;
  const ids = pile.map(({ id }) => id).join(" ");
  if (object.hidden && object.zone !== "battlefield")
    return el("span", { class: "card back", "data-ids": ids, role: "img", "aria-label": "A hidden card" });
  const marks = {
    tapped: object.tapped,
    unsure: trust !== "exact" || object.guessed.zone || (object.tapped && object.guessed.tapped),
    fighting: object.attacking || object.blocking,
    pile: pile.length > 1,
  };
  const classes = Object.entries(marks).flatMap(([name, on]) => (on ? [name] : []));
  return el(
    "button",
    {
      class: ["card", ...classes].join(" "),
      style: frameOf(faceOf(object)),
      "data-ids": ids,
      ...previewing(object, trust),
    },
    ...printed(object, false, trust),
    pile.length > 1 &&
      el(
        "span",
        { class: "copies" },
        "×",
        marked(pile.length, leastOf(trust, estimatedIf(pile.some(({ guessed }) => guessed.zone)))),
      ),
    el("span", { class: "unseen" }, remarksOn(object).join(", ")),
  );
}
