"use strict";
// The page of one problem: answering, checking and the solution.

const VERDICTS = {
  right: "✓ Right",
  "follow-through": "↳ Follows from your earlier answer",
  partial: "◐ Partly right",
  wrong: "✗ Not right",
  blank: "No answer",
  unreadable: "? Not read as a number",
};
const TALLIES = {
  "follow-through": "followed through", partial: "partly right",
  unreadable: "not read", blank: "not answered",
};
const STATUSES = {
  solved: ["✓", "solved"], helped: ["(✓)", "solved with the solution"], tried: ["•", "tried"],
};

// Follow-through with nothing wrong before it is only rounding, so it counts as solved.
const isCredited = ({verdict}) => verdict === "right" || verdict === "follow-through";

class ProblemPage {
  constructor(main, kind, set, problem) {
    Object.assign(this, {main, kind, set, problem});
    main.replaceChildren(fromTemplate("problem"));
    this.find("h1").textContent = problem.title + (problem.name && `: ${problem.name}`);
    // The builder wrote this HTML, and escaped every text in it.
    this.find(".statement").innerHTML = problem.statement;
    this.find(".viewport").innerHTML = problem.board;
    this.find(".parts").innerHTML = problem.form;
    this.find(".numerals").hidden = !problem.fields.some(({type}) => type === "number");
    const saved = progress.read(problem.id);
    this.sheet = new Sheet(problem.fields, main, saved.answers);
    if (problem.board) this.board = new Board(this.sheet, this.find(".figure"), saved.asking);
    else this.find(".figure").remove();
    this.listen();
    this.drawSaved(saved);
    if (history.state?.solution) this.drawSolution(true);
  }

  drawSaved({checked, cleared}) {
    this.drawLinks();
    this.find(".restore").hidden = !cleared;
    if (checked) this.show(verdicts(this.problem.fields, this.sheet.answers));
  }

  /** Show what another tab has saved. */
  catchUp() {
    const saved = progress.read(this.problem.id);
    this.catchingUp = true;
    this.sheet.setAll(saved.answers);
    this.catchingUp = false;
    this.drawSaved(saved);
  }

  find(selector) {
    return this.main.querySelector(selector);
  }

  listen() {
    const {sheet, problem} = this;
    sheet.watch((place) => {
      if (place !== null) this.changed(place);
      else if (this.board) progress.update(problem.id, {asking: this.board.current});
    });
    this.find("form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    this.find(".clear").addEventListener("click", () => this.startAgain());
    this.find(".restore").addEventListener("click", () => {
      this.replaceAnswers(progress.read(problem.id).cleared);
      this.find(".clear").focus();
    });
    this.find(".solution").addEventListener("toggle", ({target}) => {
      if (!target.isConnected || target.open === Boolean(history.state?.solution)) return;
      this.drawSolution(target.open);
      if (target.open) target.scrollIntoView();
    });
  }

  drawSolution(open) {
    const solution = this.find(".solution");
    remember({solution: open});
    solution.open = open;
    solution.lastElementChild.innerHTML = open ? this.problem.solution : "";
    if (open) progress.update(this.problem.id, {seen: true});
    aradPlayer.setUp();
  }

  /** The answers are kept, so that they can be brought back until a new one is given. */
  startAgain() {
    const cleared = [...this.sheet.answers];
    this.replaceAnswers([]);
    this.find(".solution").open = false;
    if (cleared.every((answer) => answer === null)) return;
    progress.update(this.problem.id, {cleared});
    this.find(".restore").hidden = false;
  }

  replaceAnswers(answers) {
    this.sheet.setAll(answers);
    this.sheet.activate(this.board?.firstOpen() ?? null);
  }

  /** A verdict goes as soon as its answer changes, or an answer that it may follow from. */
  changed(place) {
    if (!this.catchingUp) this.save(place);
    this.problem.fields.forEach(({sources}, other) => {
      if (other !== place && !sources.includes(place)) return;
      this.label(other, {verdict: ""});
      this.sheet.boxes[other].closest(".part").querySelector(".feedback").replaceChildren();
    });
    this.find(".result").replaceChildren();
    this.find(".restore").hidden = true;
  }

  /** Only this answer is written, because another tab may have saved others. */
  save(place) {
    const {id, fields} = this.problem, saved = progress.read(id).answers;
    const answers = fields.map((_, i) => (i === place ? this.sheet.answers : saved)?.[i] ?? null);
    progress.update(id, {answers, checked: false, cleared: null});
  }

  check() {
    const {id, fields} = this.problem;
    const marks = verdicts(fields, this.sheet.answers);
    this.show(marks);
    this.find(".result").scrollIntoView({block: "nearest"});
    if (marks.every(({verdict}) => verdict === "blank")) return;
    const {seen, slips = []} = progress.read(id);
    const named = marks.flatMap(({mistakes}) => this.sentences(mistakes).slice(0, 1));
    const status = progress.isSolved(id) ? progress.status(id)
      : !marks.every(isCredited) ? "tried"
      : seen ? "helped" : "solved";
    progress.update(id, {status, checked: true, slips: [...new Set([...slips, ...named])]});
    this.drawLinks();
  }

  sentences(slugs) {
    const known = new Map(this.problem.misconceptions);
    return slugs.map((slug) => known.get(slug) ?? slug);
  }

  label(place, {verdict, share}) {
    const box = this.sheet.boxes[place];
    const earned = verdict === "partial" ? ` (${Math.round(100 * share)}%)` : "";
    box.querySelector(".verdict").textContent = (VERDICTS[verdict] ?? "") + earned;
    for (const holder of [box, ...all(this.main, `[data-slot="${place}"]`)]) {
      holder.dataset.verdict = verdict;
      holder.querySelector("[type=text], select")
        ?.setAttribute("aria-invalid", verdict === "wrong" || verdict === "unreadable");
    }
  }

  show(marks) {
    const {fields} = this.problem;
    marks.forEach((mark, place) => this.label(place, mark));
    const notes = all(this.main, ".feedback").map((box, part) => {
      const lines = fields.flatMap((field, i) => (field.part === part ? this.notes(i, marks) : []));
      box.replaceChildren(...lines);
      return lines;
    });
    const count = (verdict) => marks.filter((mark) => mark.verdict === verdict).length;
    const done = marks.every(isCredited);
    const others = Object.entries(TALLIES).map(([verdict, words]) =>
      count(verdict) ? `, ${count(verdict)} ${words}` : "").join("");
    const summary = done ? "✓ All right." : `${count("right")} of ${marks.length} right${others}.`;
    // The first misconception is repeated by the button, where the student is looking.
    const part = notes.findIndex((lines) => lines.some((line) => line.dataset.mistake));
    const cause = notes[part]?.find((line) => line.dataset.mistake);
    this.find(".result").replaceChildren(
      element("p", {class: done ? "score done" : "score"}, summary),
      ...(cause ? [element("p", {class: "again"}, `Part ${part + 1}. `, cause.textContent)] : []));
    // Under the last part it is in sight already, and only a screen reader needs it again.
    this.find(".again")?.classList.toggle("spoken", part === notes.length - 1);
  }

  /** What there is to say of a wrong answer, short of giving the key. */
  notes(place, marks) {
    const {fields} = this.problem;
    const field = fields[place], {value, mistakes} = marks[place];
    if (!isFaulty(marks[place])) return [];
    const lines = this.sentences(mistakes).map((sentence, i) => element(
      "p", {"data-mistake": mistakes[i]},
      element("b", {}, i ? "Another way to get this answer: " : "A likely cause: "), sentence));
    // One reason is a hint. All of them would be the answer.
    const reason = field.reasons?.find(([option, present]) => value.includes(option) === present);
    if (reason) lines.push(element("p", {}, reason[2]));
    return lines;
  }

  drawLinks() {
    const {kind, set, problem} = this;
    const link = (href, current, ...text) =>
      element("a", {href, ...(current && {"aria-current": "true"})}, ...text);
    this.find(".levels").replaceChildren(...kind.sets.map((other) =>
      link(other === set ? location.hash : address(kind, other), other === set, capitalised(other.level))));
    this.find(".numbers").replaceChildren(...set.ids.map((id, i) => {
      const [sign, meaning] = STATUSES[progress.status(id)] ?? ["", "new"];
      const made = link(address(kind, set, i + 1), id === problem.id, `${i + 1} ${sign}`.trim());
      made.title = `Problem ${i + 1}: ${meaning}`;
      made.setAttribute("aria-label", made.title);
      return made;
    }));
    const number = set.ids.indexOf(problem.id) + 1, harder = kind.sets[kind.sets.indexOf(set) + 1];
    const [href, text] = number < set.ids.length ? [address(kind, set, number + 1), "Next problem"]
      : harder ? [address(kind, harder), `On to ${harder.level}`] : ["#", "Pick another kind"];
    Object.assign(this.find(".onward"), {href, textContent: `${text} →`});
  }
}
