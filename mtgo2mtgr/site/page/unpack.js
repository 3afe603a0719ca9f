// A match's page holds the viewer and the replay compressed, which makes it a fifth of the size.

/** @param {string} packed */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

async function boot() {
  const holder = /** @type {HTMLElement} */ (document.getElementById("data"));
  const [packedViewer, packedReplay, start = ""] = JSON.parse(holder.textContent);
  holder.textContent = "";
  Reflect.set(window, "original", { frame: document.documentElement.outerHTML, viewer: packedViewer, start });
  const [viewer, replay] = await Promise.all([packedViewer, packedReplay].map(unpack));
  const { style, body, script } = JSON.parse(viewer);
  holder.textContent = replay;
  document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
  document.body.insertAdjacentHTML("afterbegin", body);
  document.body.append(Object.assign(document.createElement("script"), { textContent: script }));
}

boot().catch(() => document.body.append("This replay needs a browser from 2023 or later."));
