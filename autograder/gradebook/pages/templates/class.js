// Only one page of students is in the document at a time, which is what keeps a large class quick.
const PAGE = 100;
const find = (selector) => document.querySelector(selector);
const collator = new Intl.Collator(undefined, { numeric: true });

const body = find("#students tbody"), search = find("#students input"), clear = find("#clear");
let everyone = [...body.rows], chosen = everyone, group = null, first = 0, sorts = [];
const words = new Map(everyone.map((row) => [
  row, folded(`${row.cells[0].textContent} ${row.cells[1].textContent} ${row.lastElementChild.textContent}`),
]));

function showPage(start) {
  first = start;
  const page = chosen.slice(first, first + PAGE);
  for (const row of page) row.hidden = false;
  body.replaceChildren(...page);
  find("#count").textContent =
    page.length ? `${first + 1}–${first + page.length} of ${chosen.length}` : "Nobody matches";
  find("#previous").disabled = first === 0;
  find("#next").disabled = first + PAGE >= chosen.length;
  // The browser gives this back after Back or a reload.
  history.replaceState({ query: search.value, group, sorts, first }, "");
}

function filter(start = 0) {
  const wanted = searchFor(search.value);
  chosen = everyone.filter((row) =>
    (!group || row.dataset.groups.split(" ").includes(group.group))
    && wanted(words.get(row), row.dataset.status));
  clear.hidden = !group;
  clear.textContent = group ? `${group.title} ✕` : "";
  showPage(start);
}

// Empty cells come last in either direction.
function sorted(rows, heading, sign) {
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = heading.classList.contains("number")
    ? (a, b) => (parseFloat(a) || 0) - (parseFloat(b) || 0) : collator.compare;
  return rows.map((row) => [row.cells[heading.cellIndex].textContent.trim(), row])
    .sort(([a], [b]) => !a - !b || sign * compare(a, b)).map(([, row]) => row);
}

for (const button of document.querySelectorAll("th button")) {
  button.onclick = () => {
    const rows = button.closest("table").tBodies[0];
    const heading = button.parentNode, sign = heading.ariaSort === "ascending" ? -1 : 1;
    if (rows !== body) return rows.append(...sorted([...rows.rows], heading, sign));
    sorts = [...sorts.filter(([column]) => column !== heading.cellIndex), [heading.cellIndex, sign]];
    everyone = sorted(everyone, heading, sign);
    filter();
  };
}
for (const button of document.querySelectorAll("[data-group]")) {
  button.onclick = () => {
    group = { ...button.dataset };
    search.value = "";
    filter();
    find("#students").scrollIntoView();
  };
}
clear.onclick = () => { group = null; filter(); };
search.oninput = () => filter();
find("#previous").onclick = () => showPage(first - PAGE);
find("#next").onclick = () => showPage(first + PAGE);
onhashchange = () => showPage(first);

const saved = history.state ?? { query: "", group, sorts, first };
({ query: search.value, group, sorts } = saved);
for (const [column, sign] of sorts) {
  everyone = sorted(everyone, find("#students thead tr").cells[column], sign);
}
filter(saved.first);
