"use strict";
// Only one page of students is in the document at a time, which is what keeps a large class quick.
const PAGE = 100;
const find = (selector) => document.querySelector(selector);
const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const body = find("#students tbody"), search = find("#students input"), clear = find("#clear");
let everyone = [...body.rows], chosen = everyone, group = null, first = 0;
const words = new Map(everyone.map((row) => [
  row, folded(`${row.firstElementChild.textContent} ${row.lastElementChild.textContent}`),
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
}

function filter() {
  const wanted = folded(search.value).split(/\s+/);
  chosen = everyone.filter((row) =>
    (!group || row.dataset.groups.split(" ").includes(group.group))
    && wanted.every((word) => words.get(row).includes(word)));
  clear.hidden = !group;
  clear.textContent = group ? `${group.title} ✕` : "";
  showPage(0);
}

// Empty cells come last in either direction.
function sorted(rows, heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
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
    if (rows !== body) return rows.append(...sorted([...rows.rows], button.parentNode));
    everyone = sorted(everyone, button.parentNode);
    filter();
  };
}
for (const button of document.querySelectorAll("[data-group]")) {
  button.onclick = () => {
    group = button.dataset;
    search.value = "";
    filter();
    find("#students").scrollIntoView();
  };
}
clear.onclick = () => { group = null; filter(); };
search.oninput = filter;
find("#previous").onclick = () => showPage(first - PAGE);
find("#next").onclick = () => showPage(first + PAGE);
filter();
