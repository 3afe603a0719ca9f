const columns = [
  ["Date", (m) => m.date],
  ["Players", (m) => `${m.player1} vs ${m.player2}`],
  ["Format", (m) => m.format],
  ["Event", (m) => m.event],
  ["Round", (m) => m.round],
  ["Result", (m) => `${m.player1_wins}–${m.player2_wins}` + (m.draws ? `–${m.draws}` : "")],
  ["Winner", (m) => m.winner],
  ["Evidence", (m) => m.evidence],
];
const matches = data.map((match) => {
  const cells = columns.map(([, value]) => value(match) || "");
  const link = make("a", "", cells[1]);
  link.href = match.file;
  const row = make("tr", "", ...cells.map((text, at) => make("td", "", at === 1 ? link : text)));
  return { cells, row, words: cells.join(" ").toLowerCase() };
});
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
let column = 0;
let direction = -1;

function show() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const found = matches.filter((match) => words.every((word) => match.words.includes(word)));
  found.sort((a, b) => direction * collator.compare(a.cells[column], b.cells[column]));
  const rows = document.createDocumentFragment();
  for (const match of found) rows.append(match.row);
  byId("rows").replaceChildren(rows);
  byId("count").textContent = `${found.length} of ${matches.length}`;
  [...byId("headings").children].forEach((heading, at) => {
    heading.setAttribute("aria-sort", at !== column ? "none" : direction > 0 ? "ascending" : "descending");
  });
}

columns.forEach(([name], at) => {
  const heading = make("th", "", make("button", "", name));
  heading.onclick = () => {
    direction = at === column ? -direction : 1;
    column = at;
    show();
  };
  byId("headings").append(heading);
});
byId("search").oninput = show;
show();
