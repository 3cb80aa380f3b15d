"use strict";
// What the browser remembers. Each problem has its own entry, so two tabs lose nothing of each other's.

const progress = {
  PREFIX: "arad-practice:",
  unsaved: new Map(), // stands in for storage that is blocked or full

  read(name) {
    if (this.unsaved.has(name)) return this.unsaved.get(name);
    try {
      const entry = JSON.parse(localStorage.getItem(this.PREFIX + name));
      return entry?.format === 1 ? entry : {};
    } catch {
      return {};
    }
  },

  update(name, changes) {
    const entry = {...this.read(name), ...changes, format: 1};
    try {
      localStorage.setItem(this.PREFIX + name, JSON.stringify(entry));
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, entry);
    }
  },

  forget(names) {
    for (const name of names) {
      if (!this.unsaved.delete(name) && this.read(name).format) {
        localStorage.removeItem(this.PREFIX + name);
      }
    }
  },

  /** "solved", "helped" (solved after opening the solution), "tried" or undefined. */
  status(id) {
    return this.read(id).status;
  },

  isSolved(id) {
    return ["solved", "helped"].includes(this.status(id));
  },
};
