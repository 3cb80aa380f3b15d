// The step player. One copy serves every player on a page. A page that adds a player later calls
// `aradPlayer.setUp()`. `aradPlayer.of(element).go(step)` moves one, and each move sends the event
// "arad-step" from every panel shown, with the step in `detail`. Steps count from 0.
window.aradPlayer ??= (() => {
  "use strict";
  const KEYS = {
    ArrowLeft: "back", ArrowRight: "next", PageUp: "back", PageDown: "next", Home: "first", End: "last",
  };
  const players = new WeakMap();
  let lastUsed = null;

  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const element = (tag, text) => Object.assign(document.createElement(tag), {textContent: text});

  /** One trace, as packing.py packed it. */
  class Panel {
    constructor(root) {
      this.root = root;
      this.steps = JSON.parse(root.querySelector("script").textContent);
      this.last = this.steps.length - 1;
      this.step = Number(root.dataset.step);
      this.shapes = new Map(
        all(root, "[data-id]").filter((shape) => !shape.closest(".ap-legend"))
          .map((shape) => [shape.dataset.id, shape]));
      let before = [];
      this.states = this.steps.map(([, state = []]) => before = state.map((line, i) => {
        if (!line) return before[i];
        const [name, ending, kept] = line;
        return [name, kept ? [...before[i][1]].slice(0, kept).join("") + ending : ending];
      }));
    }

    show(step) {
      const {root, steps} = this;
      step = Math.min(step, this.last);
      const changes = steps.slice(step >= this.step ? this.step + 1 : 0, step + 1);
      const latest = (place) => new Map(changes.flatMap((change) => Object.entries(change[place] ?? {})));
      for (const [id, mark] of latest(2)) this.shapes.get(id).dataset.mark = mark;
      for (const [id, text] of latest(3)) this.shapes.get(id).querySelector("text")?.replaceChildren(text);
      root.querySelector(".ap-why").textContent = steps[step][0];
      root.querySelector(".ap-state").replaceChildren(
        ...this.states[step].flatMap(([name, value]) => [element("dt", name), element("dd", value)]));
      root.dataset.step = this.step = step;
      for (const box of all(root, ".ap-figure, .ap-sheet, .ap-code")) this.followActive(box);
      root.dispatchEvent(new CustomEvent("arad-step", {bubbles: true, detail: step}));
    }

    /** A figure, table or listing that is too large for its box scrolls to where the step happens. */
    followActive(box) {
      const scrolls = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
      if (scrolls) box.tabIndex = 0;
      const active = scrolls && all(box, ":is(.node, td, div)[data-mark=active]").at(-1);
      if (!active) return;
      const inner = active.getBoundingClientRect(), outer = box.getBoundingClientRect();
      if (!active.matches("div") && (inner.left < outer.left || inner.right > outer.right)) box.scrollLeft += inner.x - outer.x - outer.width / 2;
      if (inner.top < outer.top || inner.bottom > outer.bottom) box.scrollTop += inner.y - outer.y - outer.height / 2;
    }
  }

  class Player {
    constructor(root) {
      this.root = root;
      this.panels = all(root, ".ap-panel").map((panel) => new Panel(panel));
      this.timer = null;
      root.addEventListener("click", ({target}) => this.press(target.closest("button")));
      root.addEventListener("pointerdown", () => lastUsed = this);
      this.find(".ap-slider").addEventListener("input", ({target}) => this.go(Number(target.value)));
      this.find(".ap-screen").hidden = !document.fullscreenEnabled;
    }

    find(selector) { return this.root.querySelector(selector); }
    get shown() { return this.panels.filter(({root}) => !root.hidden); }
    get step() { return Math.max(...this.shown.map(({step}) => step)); }
    get last() { return Math.max(...this.shown.map(({last}) => last)); }
    get storageKey() { return `arad-player:${location.pathname}:${this.root.dataset.key}`; }

    /** Return to where the reader was before a reload, or else play if the page asks for it. */
    open() {
      let saved = null;
      try { saved = JSON.parse(sessionStorage.getItem(this.storageKey)); } catch { /* storage is blocked */ }
      if (saved && this.find(".ap-modes")) this.setMode(saved.mode);
      this.draw(saved?.step ?? this.step);
      const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (saved || still || !this.root.hasAttribute("data-autoplay")) return;
      this.waiting = new IntersectionObserver((sightings) => {
        if (sightings.some(({isIntersecting}) => isIntersecting)) this.play();
      }, {rootMargin: "-25% 0px"});
      this.waiting.observe(this.root);
    }

    press(button) {
      if (!button) return;
      if (button.dataset.move) this.go(this.destination(button.dataset.move));
      else if (button.dataset.mode) {
        this.setMode(Number(button.dataset.mode));
        this.go(this.step);
      } else if (button.matches(".ap-play")) this.toggle();
      else if (!button.matches(".ap-screen")) return;
      else if (document.fullscreenElement) document.exitFullscreen();
      else this.root.requestFullscreen();
    }

    setMode(mode) {
      all(this.root, "[data-mode]").forEach((button, i) => {
        button.setAttribute("aria-pressed", i === mode);
        this.panels[i].root.hidden = i !== mode;
      });
    }

    destination(way) {
      const {step, last} = this;
      return {first: 0, back: Math.max(step - 1, 0), next: Math.min(step + 1, last), last}[way];
    }

    /** Stop playing, show `step`, and remember it. */
    go(step) {
      this.setTimer(null);
      this.draw(step);
      const place = {mode: this.panels.indexOf(this.shown[0]), step: this.step};
      try { sessionStorage.setItem(this.storageKey, JSON.stringify(place)); } catch { /* as above */ }
    }

    draw(wanted) {
      for (const panel of this.shown) panel.show(Math.max(wanted, 0));
      const {step, last} = this;
      this.find(".ap-count").textContent = `Step ${step + 1} of ${last + 1}`;
      Object.assign(this.find(".ap-slider"), {max: last, value: step});
      for (const button of all(this.root, "[data-move]")) {
        button.setAttribute("aria-disabled", this.destination(button.dataset.move) === step);
      }
    }

    toggle() {
      if (this.timer) this.go(this.step);
      else this.play();
    }

    /** A short trace goes slowly enough to read. A long one takes about 20 seconds. */
    play() {
      if (this.step === this.last) this.draw(0);
      const pace = Number(this.root.dataset.pace) || (this.last > 60 ? this.last / 20 : 0.5);
      const perSecond = pace * this.find(".ap-speed").value;
      const stride = Math.ceil(perSecond / 30); // no screen needs more pictures a second
      this.setTimer(setTimeout(() => {
        this.draw(this.step + stride);
        if (this.step < this.last && this.root.isConnected) this.play();
        else this.setTimer(null);
      }, 1000 * stride / perSecond));
    }

    setTimer(timer) {
      this.waiting?.disconnect();
      clearTimeout(this.timer);
      this.timer = timer;
      const button = this.find(".ap-play"), label = timer ? "Pause" : "Play";
      if (button.textContent !== label) button.textContent = label;
      for (const side of all(this.root, ".ap-side")) side.setAttribute("aria-live", timer ? "off" : "polite");
    }

    /** How much of the player is on the screen, from 0 to 1. */
    get visibility() {
      const {top, bottom, height} = this.root.getBoundingClientRect();
      return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0)) / (Math.min(height, innerHeight) || 1);
    }
  }

  function of(inside) {
    const root = inside.closest(".arad-player");
    if (root && !players.has(root)) {
      players.set(root, new Player(root));
      players.get(root).open();
    }
    return players.get(root);
  }

  const setUp = () => all(document, ".arad-player").map(of);

  /** Keys go to a player that is in sight: the one with the focus, or else the one used last. */
  function listener(target, key) {
    const focused = of(target);
    if (focused?.visibility) return focused;
    const enough = key.startsWith("Arrow") ? 0.1 : 0.8; // the other keys also scroll the page
    const inSight = setUp().filter(({visibility}) => visibility >= enough);
    return inSight.includes(lastUsed) ? lastUsed : inSight.sort((a, b) => b.visibility - a.visibility)[0];
  }

  document.addEventListener("keydown", (event) => {
    const {key, target} = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (key === " " && target.matches(".arad-player")) {
      of(target).toggle();
      return event.preventDefault();
    }
    const typing = target.matches("input, select, textarea, [contenteditable]") && !target.closest(".ap-controls");
    const player = KEYS[key] && !typing && listener(target, key);
    if (!player) return;
    const step = player.destination(KEYS[key]);
    if (step === player.step && !key.startsWith("Arrow")) return; // past the end, the page scrolls
    event.preventDefault();
    player.go(step);
    lastUsed = player;
  });

  document.addEventListener("DOMContentLoaded", setUp);
  return {of, setUp};
})();
