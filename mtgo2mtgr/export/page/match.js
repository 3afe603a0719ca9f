let game;
let at = 0;
const tagged = (tag, word) => (game.tags[tag] || "").split(" ").includes(word);

// Each step lists what changed; what is on the table is those changes laid over each other.
function tableAt(index) {
  const cards = {};
  let totals = game.players.map(() => ({ life: 0, library: 0, counters: {} }));
  for (const step of game.steps.slice(0, index + 1)) {
    Object.assign(cards, step.cards);
    totals = step.totals || totals;
  }
  const fresh = game.steps[index].heading ? {} : game.steps[index].cards;
  const list = Object.entries(cards).filter(([, card]) => card);
  return { totals, cards: list.map(([id, card]) => ({ ...card, fresh: id in fresh })) };
}

function cardElement(card) {
  const marks = ["tapped", "estimated", "fresh", "land"].filter((mark) => card[mark]);
  const unseen = card.zone === "hand" ? "" : card.land ? "Unknown land" : "Unknown card";
  const notes = [card.role, card.counters, card.text].filter(Boolean).join(" · ");
  const element = make(
    "div",
    ["card", ...marks, card.role, card.name ? "" : "unseen"].filter(Boolean).join(" "),
    make("span", "", card.name || unseen),
    card.pt && make("b", "", card.pt),
    notes && make("small", "", notes),
  );
  element.title = [card.name, card.tapped && "tapped", card.estimated && "estimated"].filter(Boolean).join(", ");
  return element;
}

function total(name, value) {
  const text = tagged("LOG_Unknown", name) ? "?" : (tagged("LOG_Estimated", name) ? "≈" : "") + value;
  return make("span", name, make("b", "", text), ` ${name}`);
}

function showSide(section, seat, table, nearest) {
  const mine = table.cards.filter((card) => card.seat === seat);
  const row = (name, test, always) => {
    const cards = mine.filter(test);
    if (!cards.length && !always) return null;
    const heading = make("span", "quiet", `${name} ${cards.length}`);
    return make("div", `zone ${name.toLowerCase()}`, heading, make("div", "cards", ...cards.map(cardElement)));
  };
  const { life, library, counters } = table.totals[seat];
  const others = Object.entries(counters).map(([name, count]) => make("span", "", make("b", "", count), ` ${name}`));
  const rows = [
    make("div", `player seat${seat}`, make("h2", "", game.players[seat]), total("life", life), total("library", library), ...others),
    row("Command", (card) => card.zone === "command"),
    row("Exile", (card) => card.zone === "exile"),
    row("Graveyard", (card) => card.zone === "graveyard", true),
    row("Hand", (card) => card.zone === "hand", true),
    row("Lands", (card) => card.zone === "battlefield" && card.land, true),
    row("Permanents", (card) => card.zone === "battlefield" && !card.land, true),
  ].filter(Boolean);
  section.replaceChildren(...(nearest ? rows.reverse() : rows));
}

function shape(tag, attributes, text) {
  const element = document.createElementNS(byId("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text ?? "";
  return element;
}

const chartX = (index) => 26 + (index / Math.max(game.steps.length - 1, 1)) * 308;

function drawChart() {
  const chart = byId("chart");
  if (tagged("LOG_Unknown", "life")) {
    chart.replaceChildren(shape("text", { x: 170, y: 55, "text-anchor": "middle" }, "This record has no life totals"));
    return;
  }
  const points = game.steps.flatMap((step, index) => (step.totals ? [[index, step.totals.map((t) => t.life)]] : []));
  const lives = points.flatMap(([, life]) => life);
  const high = lives.reduce((a, b) => Math.max(a, b), 20);
  const low = lives.reduce((a, b) => Math.min(a, b), 0);
  const y = (life) => 100 - ((life - low) / (high - low)) * 90;
  const grid = [0, Math.round(high / 2), high].flatMap((life) => [
    shape("line", { x1: 26, x2: 334, y1: y(life), y2: y(life), class: "grid" }),
    shape("text", { x: 21, y: y(life) + 3, "text-anchor": "end" }, life),
  ]);
  const lines = [0, 1].map((seat) => {
    const path = points.map(([index, life], n) => (n ? `H${chartX(index)}V` : `M${chartX(index)} `) + y(life[seat]));
    const dashed = tagged("LOG_Estimated", "life") ? " estimated" : "";
    return shape("path", { d: path.length ? path.join("") + "H334" : "", class: `seat${seat}${dashed}` });
  });
  chart.replaceChildren(...grid, ...lines, shape("line", { id: "cursor", y1: 4, y2: 106 }));
}

function go(index) {
  if (!game.steps.length) return;
  at = Math.max(0, Math.min(index, game.steps.length - 1));
  const step = game.steps[at];
  const table = tableAt(at);
  const near = Math.max(game.players.indexOf(game.tags.Perspective), 0);
  showSide(byId("far"), 1 - near, table, false);
  showSide(byId("near"), near, table, true);
  byId("stack").replaceChildren(...table.cards.filter((card) => card.zone === "stack").map(cardElement));
  byId("moment").textContent = step.turn ? `Turn ${step.turn} · ${(step.step || "start").replaceAll("-", " ")}` : "Pregame";
  const events = byId("events");
  events.querySelector("[aria-current]")?.removeAttribute("aria-current");
  events.children[at].setAttribute("aria-current", "step");
  events.scrollTop = events.children[at].offsetTop - events.clientHeight / 2;
  for (const name of ["x1", "x2"]) byId("cursor")?.setAttribute(name, chartX(at));
}

function goTurn(direction) {
  let index = at + direction;
  while (game.steps[index] && !game.steps[index].heading) index += direction;
  go(index);
}

function openGame(index) {
  game = data.games[index];
  const { Event, Format, Date, LOG_Evidence } = game.tags;
  const about = [Event !== "?" ? Event : Format, Date, LOG_Evidence && `from ${LOG_Evidence}`];
  byId("title").textContent = game.players.join(" vs ");
  byId("about").textContent = about.filter((part) => part && part !== "?").join(" · ");
  byId("legend").textContent = game.steps.some((step) => step.estimated)
    ? "≈ and dashes mark estimates: the log does not say these, but the rules and the cards make them likely."
    : "";
  [...byId("games").children].forEach((button, n) => button.setAttribute("aria-pressed", n === index));
  const events = document.createDocumentFragment();
  game.steps.forEach((step, n) => {
    const kind = step.heading ? "heading" : step.estimated ? "estimated" : "";
    const item = make("li", kind, make("time", "quiet", step.time), (step.estimated ? "≈ " : "") + step.text);
    item.onclick = () => go(n);
    events.append(item);
  });
  byId("events").replaceChildren(events);
  drawChart();
  go(0);
}

const moves = {
  ArrowLeft: () => go(at - 1),
  ArrowRight: () => go(at + 1),
  ArrowUp: () => goTurn(-1),
  ArrowDown: () => goTurn(1),
  Home: () => go(0),
  End: () => go(Infinity),
};
byId("previous").onclick = moves.ArrowLeft;
byId("next").onclick = moves.ArrowRight;
byId("previous-turn").onclick = moves.ArrowUp;
byId("next-turn").onclick = moves.ArrowDown;
document.addEventListener("keydown", (event) => {
  if (!moves[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  moves[event.key]();
});
data.games.forEach((each, index) => {
  const button = make("button", "", `Game ${each.tags.Game}: ${each.outcome}`);
  button.onclick = () => openGame(index);
  byId("games").append(button);
});
byId("back").hidden = !data.indexed;
openGame(0);
