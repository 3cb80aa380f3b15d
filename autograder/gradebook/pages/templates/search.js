"use strict";
// How every staff page searches for students.
const STATUSES = ["graded", "held", "missing", "refused", "error"];
const PLAIN_LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe"];
const sameLetter = new Intl.Collator("en", { sensitivity: "base" }).compare, plainLetters = {};

// In lower case and without accents, even those that are part of a letter, as in Søren.
function folded(text) {
  return text.toUpperCase().normalize("NFD").replace(/\p{M}/gu, "").toLowerCase()
    .replace(/[^\0-~]/gu, (letter) =>
      plainLetters[letter] ??= PLAIN_LETTERS.find((plain) => !sameLetter(plain, letter)) ?? letter);
}

// A status finds those who have it. Letters must start a word, so "ann" does not find "cannot".
function searchFor(query) {
  const tests = folded(query).split(/[\s,]+/).map((word) => {
    if (STATUSES.includes(word)) return (text, status) => status === word;
    if (!/^[a-z]+$/.test(word)) return (text) => text.includes(word);
    const start = new RegExp(`(^|[^a-z])${word}`);
    return (text) => start.test(text);
  });
  return (text, status) => tests.every((test) => test(text, status));
}
