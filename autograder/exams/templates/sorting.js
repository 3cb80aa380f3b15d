"use strict";
// A click on a heading sorts its table. A question's parts share its <tbody>, and move with it.
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const table = heading.closest("table");
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const isNumber = heading.classList.contains("number");
  const isMissing = (text) => (isNumber ? Number.isNaN(parseFloat(text)) : !text);
  const compare = isNumber ? (a, b) => parseFloat(a) - parseFloat(b) : collator.compare;
  const keyed = [...table.tBodies].map((body) => [
    body.rows[0].cells[heading.cellIndex]?.textContent.trim() ?? "", body,
  ]);
  keyed.sort(([a], [b]) => isMissing(a) - isMissing(b) || sign * compare(a, b) || 0);
  table.append(...keyed.map(([, body]) => body));
}

for (const button of document.querySelectorAll("th button")) {
  button.onclick = () => sortBy(button.parentNode);
}
