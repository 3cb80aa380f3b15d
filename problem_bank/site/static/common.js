"use strict";
// Small helpers. These are plain scripts, since a page opened from a folder may not load modules.

const all = (root, selector) => [...root.querySelectorAll(selector)];
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const fromTemplate = (id) => document.getElementById(id).content.cloneNode(true);

/** A new element. Strings among its children stay text. */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Keep something with this entry of the browser's history, for a reload or for Back. */
const remember = (changes) => history.replaceState({...history.state, ...changes}, "");

/** The address of a problem. With no number, it is the first of the set that is not solved. */
function address(kind, set, number) {
  return "#" + new URLSearchParams({kind: kind.name, level: set.level, ...(number && {number})});
}
