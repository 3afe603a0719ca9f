// Saves the replay, or this page with the replay in it, as a file.

import { el } from "./dom.js";

/** What unpack.js has kept of the page as it came. */
export const ORIGINAL = /** @type {{frame: string, viewer: string, start: string}} */ (Reflect.get(window, "original"));

/**
 * As site/event_site.py names those of an event.
 * @param {Record<string, string>} tags
 */
export function fileName({ Round: round, Player1: one, Player2: other, Match: token }) {
  const title = `${/^\d+$/.test(round) ? "Round " : ""}${round} - ${one} vs ${other}`;
  return (["?", "-"].includes(round) ? `Match_${token}` : title).replace(/[<>:"/\\|?*]/g, "_");
}

/** @param {string} text */
export const addressOf = (text) => URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));

/** @param {object} data */
async function packed(data) {
  const stream = new Blob([JSON.stringify(data)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * `start` is the part of an address that says where the page opens.
 * @type {(name: string, replay: object, start: string) => Promise<void>}
 */
export async function savePage(name, replay, start) {
  const data = JSON.stringify([ORIGINAL.viewer, await packed(replay), start]);
  const holder = '<script id="data" type="application/json">';
  const page = `<!doctype html>\n${ORIGINAL.frame.replace(holder, () => holder + data)}`;
  el("a", { href: addressOf(page), download: `${name}.html` }).click();
}
