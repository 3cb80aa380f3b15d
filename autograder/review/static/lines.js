"use strict";
// The chosen line of a student's code. Comments and deductions are attached to it.
const Lines = {
  all: () => [...document.querySelectorAll("#code .row")],
  chosen: () => document.querySelector("#code .row[aria-current]"),
  place: (row) => ({ file: row?.closest("[data-file]").dataset.file ?? "", line: row?.dataset.line ?? "" }),

  choose(row) {
    const box = document.querySelector("#line-comment"), tools = document.querySelector("#line-tools");
    if (!box) return;
    this.chosen()?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "true");
    for (const input of document.querySelectorAll("[data-chosen]")) {
      input.value = this.place(row)[input.dataset.chosen];
    }
    tools.hidden = !row;
    row?.append(tools);
    // A comment that is half typed moves with the line, so that it is saved where it is shown.
    box.hidden = !row || !box.querySelector("textarea").value;
    row?.after(box);
  },

  restore({ file, line }) {
    this.choose(this.all().find((row) => row.dataset.line === line && this.place(row).file === file));
  },

  move(step, wanted = () => true) {
    const rows = step > 0 ? this.all() : this.all().reverse();
    const start = rows.indexOf(this.chosen()) + 1;
    const row = [...rows.slice(start), ...rows.slice(0, start)].find(wanted);
    if (!row) return;
    this.choose(row);
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  },

  comment() {
    if (!this.chosen()) this.move(1);
    if (!this.chosen()) return;
    const box = document.querySelector("#line-comment");
    box.hidden = false;
    box.querySelector("textarea").focus();
  },
};

const isDefinition = (row) => /^\s*(def|class) /.test(row.textContent);
const LINE_KEYS = {
  j: ["Next line", () => Lines.move(1)],
  k: ["Previous line", () => Lines.move(-1)],
  J: ["Next function", () => Lines.move(1, isDefinition)],
  K: ["Previous function", () => Lines.move(-1, isDefinition)],
  l: ["Next line that the tests point to", () => Lines.move(1, (row) => row.matches(".marked"))],
  c: ["Comment on the line", () => Lines.comment()],
  Escape: ["Leave a field, or choose no line", () => Lines.choose(null)],
};

document.addEventListener("click", ({ target }) => {
  if (target.closest("#open-comment")) Lines.comment();
  else if (target.closest("#code .row")) Lines.choose(target.closest(".row"));
});
