// Draws a card: small on the board, and large when it is pointed at.

import { byId, el, marked, pageData, refill } from "./dom.js";
import { estimatedIf, leastOf } from "./trust.js";
import { label } from "./words.js";

/** @typedef {import("./state.js").Thing} Thing */
/** @typedef {{cost?: string, types?: string, colors?: string, pt?: string, text?: string, understood?: string, others?: string[], picture?: string}} Face */
/** @typedef {import("./dom.js").Trust} Trust */

export const REPLAY = /** @type {{text: string, faces: Record<string, Face>}} */ (pageData());
const FACES = new Map(Object.entries(REPLAY.faces));
const HOW_TO_GET_TEXTS = "For its printed text, run “mtgo2mtgr cards update” and make this page again.";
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
 * @type {(thing: Thing, what: "pt" | "counters", trust: Trust) => Trust}
 */
const trustInPart = ({ guessed }, what, trust) => leastOf(trust, estimatedIf(guessed[what] || guessed.counters));

/** @type {(thing: Thing, name: string, count: number, trust: Trust) => HTMLElement} */
function counterOn(thing, name, count, trust) {
  const own = trustInPart(thing, "counters", trust);
  return own === "unknown" ? el("span", { class: own, title: own }, `? ${name}`) : marked(`${count} ${name}`, own);
}

/** @type {(thing: Thing, trust: Trust) => HTMLElement | false} */
function badgeOf({ guessed }, trust) {
  if (trust === "unknown") return el("span", { class: "guess", title: "it may have left" }, "?");
  return guessed.zone && el("span", { class: "guess", title: "estimated to be here" }, "≈");
}

/** @type {(thing: Thing, large: boolean, trust: Trust) => (HTMLElement | null | false)[]} */
function printed(thing, large, trust) {
  const face = faceOf(thing);
  const isAbility = thing.kind !== "card" && thing.kind !== "token" && thing.kind !== "copy";
  const types = (large ? face.types : (thing.types || face.types)?.match(MAIN_TYPES)?.join(" ")) ?? "";
  const pt = thing.zone === "battlefield" ? thing.pt : !isAbility && face.pt;
  const counters = Object.entries(thing.counters ?? {}).filter(([, count]) => count);
  const text =
    (isAbility ? thing.text : (large || thing.zone === "stack") && face.text) || (large && understood(face)) || "";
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
    el("span", { class: "counters" }, ...counters.map(([name, count]) => counterOn(thing, name, count, trust))),
    !!pt && el("span", { class: "pt" }, marked(pt, pt === "?" ? "unknown" : trustInPart(thing, "pt", trust))),
    !large && badgeOf(thing, trust),
  ];
}

/** @param {Thing} thing */
const remarksOn = (thing) =>
  [
    thing.tapped && (thing.guessed.tapped ? "probably tapped" : "tapped"),
    thing.attacking && "attacking",
    thing.blocking && "blocking",
    thing.guessed.zone && "estimated to be here",
    !thing.name && !thing.hidden && thing.kind === "card" && "the card data lacks its name",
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

/** @type {(thing?: Thing, trust?: Trust) => void} */
export function preview(thing, trust = "exact") {
  byId("preview").hidden = !thing;
  if (!thing) return void refill(byId("preview"));
  const face = faceOf(thing);
  const isACard = thing.kind === "card" || thing.kind === "copy";
  refill(
    byId("preview"),
    el("div", { class: "card large", style: frameOf(face) }, ...printed(thing, true, trust)),
    ...(isACard ? (face.others ?? []).map(otherFace) : []),
    el("p", {}, remarksOn(thing).join(", ")),
    isACard && thing.name && !face.text && face.understood && el("p", { class: "quiet" }, HOW_TO_GET_TEXTS),
  );
}

/**
 * A tap also sends a mouse's events. A preview that opened on those would lie under the finger, and take the tap.
 * @type {(thing: Thing, trust?: Trust) => Record<string, (event: any) => void>}
 */
export const previewing = (thing, trust) => ({
  onpointerenter: (event) => event.pointerType === "mouse" && preview(thing, trust),
  onpointerleave: (event) => event.pointerType === "mouse" && preview(),
  onfocus: (event) => event.target.matches(":focus-visible") && preview(thing, trust),
  onclick: () => preview(thing, trust),
  onblur: () => preview(),
});

/**
 * A pile is of equal things. `trust` is that in their zone as a whole.
 * @type {(pile: Thing[], trust?: Trust) => HTMLElement}
 */
export function drawn(pile, trust = "exact") {
  const [thing] = pile;
  const ids = pile.map(({ id }) => id).join(" ");
  if (thing.hidden && thing.zone !== "battlefield")
    return el("span", { class: "card back", "data-ids": ids, role: "img", "aria-label": "A hidden card" });
  const marks = {
    tapped: thing.tapped,
    unsure: trust !== "exact" || thing.guessed.zone || (thing.tapped && thing.guessed.tapped),
    fighting: thing.attacking || thing.blocking,
    pile: pile.length > 1,
  };
  const classes = Object.entries(marks).flatMap(([name, on]) => (on ? [name] : []));
  return el(
    "button",
    {
      class: ["card", ...classes].join(" "),
      style: frameOf(faceOf(thing)),
      "data-ids": ids,
      ...previewing(thing, trust),
    },
    ...printed(thing, false, trust),
    pile.length > 1 &&
      el(
        "span",
        { class: "copies" },
        "×",
        marked(pile.length, leastOf(trust, estimatedIf(pile.some(({ guessed }) => guessed.zone)))),
      ),
    el("span", { class: "unseen" }, remarksOn(thing).join(", ")),
  );
}
