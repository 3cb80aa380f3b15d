"use strict";
// A student's answers to one problem, and the form controls that show and change them.

class Sheet {
  constructor(fields, root, saved) {
    this.fields = fields;
    this.boxes = all(root, "[data-field]");
    this.answers = fields.map((field, place) => Sheet.restored(field, saved?.[place]));
    this.active = null; // the field being answered
    this.watchers = [];
    this.boxes.forEach((box, place) => this.listen(box, place));
    this.boxes.forEach((_, place) => this.draw(place));
  }

  /** A saved answer, if the field can still take it. */
  static restored(field, answer) {
    const usable = field.type === "number"
      ? typeof answer === "string"
      : Array.isArray(answer) && answer.every((option) => field.options.includes(option));
    return usable ? answer : null;
  }

  /** `watcher` is given the field whose answer changed, or null if only the active one moved. */
  watch(watcher) {
    this.watchers.push(watcher);
  }

  activate(place) {
    if (place === this.active) return;
    this.active = place;
    this.boxes.forEach((box, i) => box.classList.toggle("active", i === place));
    for (const watcher of this.watchers) watcher(null);
  }

  set(place, answer) {
    this.answers[place] = answer === "" ? null : answer;
    this.draw(place);
    for (const watcher of this.watchers) watcher(place);
  }

  /** Take saved answers in place of the present ones. */
  setAll(saved) {
    this.fields.forEach((field, place) => {
      const answer = Sheet.restored(field, saved?.[place]);
      if (JSON.stringify(answer) !== JSON.stringify(this.answers[place])) this.set(place, answer);
    });
  }

  /** Choose an option, toggle its tick, or add it to the end of an order. */
  pick(place, option) {
    const {type, options} = this.fields[place];
    const had = this.answers[place] ?? [];
    if (type === "choice") return this.set(place, [option]);
    if (type === "order") return this.set(place, [...had, option]);
    const ticked = options.filter((name) => had.includes(name) !== (name === option));
    this.set(place, ticked.length ? ticked : null);
  }

  toggleNone(place) {
    this.set(place, this.answers[place]?.length === 0 ? null : []);
  }

  /** Take an item out of a list: by default, the last. */
  remove(place, position = this.answers[place]?.length - 1) {
    const rest = (this.answers[place] ?? []).filter((_, i) => i !== position);
    this.set(place, rest.length ? rest : null);
  }

  wording(place) {
    const answer = this.answers[place];
    return Array.isArray(answer) ? answer.join(", ") || "none" : answer ?? "";
  }

  listen(box, place) {
    const {type, options} = this.fields[place];
    const choose = (value) =>
      value === "none" ? this.toggleNone(place) : this.pick(place, options[value]);
    box.addEventListener("input", ({target}) => {
      if (type === "number" || !target.value) this.set(place, target.value);
      else choose(target.value);
    });
    box.addEventListener("click", ({target}) => {
      this.activate(place);
      const button = target.closest("button");
      if (button?.dataset.add) choose(button.dataset.add);
      else if (button) {
        if (button.dataset.remove) this.remove(place, Number(button.dataset.remove));
        box.querySelector("[data-add]").focus({preventScroll: true});
      }
    });
    // Activating moves things, so under a pointer it waits for the click.
    box.addEventListener("focusin", ({target}) => {
      if (target.matches(":focus-visible")) this.activate(place);
    });
    box.addEventListener("keydown", ({key, target}) => {
      if (key === "Backspace" && target.dataset.add) this.remove(place);
    });
  }

  draw(place) {
    const {type, options} = this.fields[place];
    const box = this.boxes[place], answer = this.answers[place];
    if (type === "number") return write(box.querySelector("input"), answer ?? "");
    if (type === "order") {
      const items = (answer ?? []).map((option, i) => element(
        "button", {type: "button", "data-remove": i, "aria-label": `Remove ${option}, item ${i + 1}`},
        option));
      const empty = element("i", {}, answer ? "none" : "not answered");
      return box.querySelector(".sequence").replaceChildren(...(items.length ? items : [empty]));
    }
    for (const menu of all(box, "select")) menu.value = answer ? options.indexOf(answer[0]) : "";
    for (const input of all(box, "input")) {
      input.checked =
        input.value === "none" ? answer?.length === 0 : !!answer?.includes(options[input.value]);
    }
  }
}

/** Leaves the caret alone in the input that is being typed in. */
function write(input, text) {
  if (input.value !== text) input.value = text;
}
