"use strict";
// Answering on the figure. It shows and changes the same answers as the form does.

class Board {
  /** `resumeAt` is the field that the student was answering when they left. */
  constructor(sheet, root, resumeAt) {
    Object.assign(this, {sheet, root});
    this.targets = all(root, ".target");
    this.slots = new Map(all(root, ".slot").map((slot) => [Number(slot.dataset.slot), slot]));
    this.places = [...new Set(this.targets.flatMap(Board.placesOf))].sort((a, b) => a - b);
    this.current = this.places.includes(resumeAt) ? resumeAt : this.firstOpen(); // what a click answers
    new ResizeObserver(() => this.noteOverflow()).observe(root.querySelector(".viewport"));
    this.tool("zoom").addEventListener("click", () => this.zoom());
    root.classList.toggle("plain", !this.places.length);
    if (!this.places.length) return;
    this.listen();
    sheet.watch(() => this.draw());
    sheet.activate(this.current);
  }

  static placesOf(target) {
    return target.dataset.fields.split(" ").map(Number);
  }

  firstOpen() {
    return this.places.find((place) => this.sheet.answers[place] === null) ?? this.places.at(-1);
  }

  tool(name) {
    return this.root.querySelector(`[data-tool=${name}]`);
  }

  zoom() {
    const zoomed = this.root.classList.toggle("zoomed");
    this.tool("zoom").setAttribute("aria-pressed", zoomed);
    this.noteOverflow();
  }

  noteOverflow() {
    const viewport = this.root.querySelector(".viewport");
    const overflows = viewport.scrollWidth > viewport.clientWidth;
    this.root.querySelector(".overflows").hidden = !overflows;
    if (overflows) viewport.tabIndex = 0; // so that keys can scroll it
    else viewport.removeAttribute("tabindex");
  }

  listen() {
    const {sheet} = this;
    for (const target of this.targets) {
      target.addEventListener("click", () => this.press(target));
      target.addEventListener("keydown", (event) => this.key(event, target));
    }
    for (const [place, slot] of this.slots) {
      const input = slot.querySelector("input");
      input.addEventListener("input", () => sheet.set(place, input.value));
      input.addEventListener("focus", () => {
        sheet.activate(place);
        input.select();
      });
      input.addEventListener("keydown", (event) => {
        if (event.key === "Enter") this.step(event.shiftKey ? -1 : 1, true);
        else if (event.key === "Escape") this.targetsOf(place)[0].focus();
        else return;
        event.preventDefault();
      });
    }
    this.tool("back").addEventListener("click", () => this.step(-1));
    this.tool("next").addEventListener("click", () => this.step(1));
    this.tool("undo").addEventListener("click", () => sheet.remove(this.current));
    this.tool("none").addEventListener("click", () => sheet.toggleNone(this.current));
  }

  targetsOf(place) {
    return this.targets.filter((target) => Board.placesOf(target).includes(place));
  }

  /** A shape that the current field cannot use goes to the nearest field that can. */
  press(target) {
    const {sheet, current} = this;
    const own = Board.placesOf(target);
    const samePart = (place) => sheet.fields[place].part === sheet.fields[current].part;
    const place = own.find((place) => place === current)
      ?? own.find(samePart) ?? own.find((place) => place > current) ?? own.at(-1);
    sheet.activate(place);
    if (!this.slots.has(place)) sheet.pick(place, target.dataset.shape);
    else if (sheet.fields[place].type === "number") this.slots.get(place).control.focus();
    else sheet.boxes[place].querySelector("input, select, button").focus();
  }

  step(way, takeFocus = false) {
    const {places} = this;
    const place = places.at((places.indexOf(this.current) + way) % places.length);
    this.sheet.activate(place);
    if (takeFocus) (this.slots.get(place)?.control ?? this.targetsOf(place)[0]).focus();
  }

  key(event, target) {
    const way = {ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1}[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (way) this.targets.at((this.targets.indexOf(target) + way) % this.targets.length).focus();
    else if (event.key !== "Backspace" || this.slots.has(this.current)) return;
    else this.sheet.remove(this.current);
    event.preventDefault();
  }

  draw() {
    const {sheet} = this;
    if (this.places.includes(sheet.active)) this.current = sheet.active;
    const {current} = this;
    const written = this.slots.has(current);
    const options = written ? [] : sheet.fields[current].options;
    for (const [place, slot] of this.slots) {
      slot.classList.toggle("passive", options.includes(slot.dataset.at)); // a click picks the node under it
      const typing = slot.control === document.activeElement;
      const text = sheet.wording(place);
      write(slot.control, typing ? text : text.replace(/inf\w*/i, "∞").replace("-", "−"));
      slot.control.tabIndex = written ? 0 : -1;
      slot.classList.toggle("active", place === current);
    }
    this.drawTargets(written ? [] : sheet.answers[current] ?? []);
    const {type, prompt} = sheet.fields[current];
    const legend = sheet.boxes[current].closest(".part").querySelector("legend").textContent;
    const how = written ? "Click a box on the figure and type. Enter goes to the next."
      : {choice: "Click one on the figure.", ticks: "Click each one on the figure.",
         order: "Click them on the figure, in order."}[type];
    this.say(".prompt", legend.endsWith(prompt) ? legend : `${legend} ${prompt}:`);
    this.say(".so-far", written || !sheet.answers[current] ? how : sheet.wording(current));
    this.tool("undo").hidden = written || type !== "order";
    this.tool("none").hidden = written || type === "choice";
    this.tool("back").hidden = this.tool("next").hidden = this.places.length < 2;
  }

  drawTargets(picked) {
    const open = this.targetsOf(this.current);
    const ordered = this.sheet.fields[this.current].type === "order";
    const toggles = !ordered && !this.slots.has(this.current);
    const chosen = new Set(picked);
    for (const target of this.targets) {
      const {shape} = target.dataset;
      const positions = picked.flatMap((option, i) => (option === shape ? [i + 1] : []));
      target.tabIndex = target === open[0] ? 0 : -1; // one tab stop; the arrows do the rest
      target.classList.toggle("open", open.includes(target) && !this.slots.has(this.current));
      target.dataset.badge = ordered ? positions.join(",") : chosen.has(shape) ? "✓" : "";
      if (toggles && open.includes(target)) target.setAttribute("aria-pressed", chosen.has(shape));
      else target.removeAttribute("aria-pressed");
    }
    for (const shape of all(this.root, "svg [data-id]")) {
      shape.classList.toggle("picked", chosen.has(shape.dataset.id));
    }
  }

  /** A live region repeats whatever is written to it, so write only news. */
  say(selector, text) {
    const line = this.root.querySelector(selector);
    if (line.textContent !== text) line.textContent = text;
  }
}
