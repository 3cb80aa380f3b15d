"use strict";
// Follow-through, by the rules of follow.py. test_agreement.py holds the two together.

const ROUNDING = 1e-9; // Python works in exact fractions, and these are floats

const OPERATIONS = {
  Add: (a, b) => a + b,
  Sub: (a, b) => a - b,
  Mult: (a, b) => a * b,
  Div: (a, b) => (b ? a / b : NaN),
  USub: (a) => -a,
  ln: (a) => (a ? Math.log(a) : NaN),
  min: Math.min, max: Math.max, abs: Math.abs, sqrt: Math.sqrt,
};

/** Each rule gives the answers that follow from `given`, which has an answer for each field. */
const RULES = {
  formula: ({follow}, given) => [evaluate(follow.formula, given)],

  best({follow}, given) {
    const scores = follow.formulas.map(([, formula]) => evaluate(formula, given));
    const best = (follow.highest ? Math.max : Math.min)(...scores);
    return follow.formulas.filter((_, i) => near(scores[i], best)).map(([option]) => [option]);
  },

  positive({follow}, given) {
    const scores = follow.formulas.map(([, formula]) => evaluate(formula, given));
    const options = follow.formulas.filter((_, i) => scores[i] > ROUNDING).map(([option]) => option);
    return scores.some(Number.isNaN) ? [] : [options];
  },

  lookup: ({follow, sources: [source]}, given) =>
    follow.cases.filter(([earlier]) => equal(earlier, given[source])).map(([, answer]) => answer),

  carry(field, given, keys) {
    const known = RULES.lookup(field, given), [source] = field.sources;
    if (known.length || (keys[source].length && !given[source].length)) return known;
    return [merged(keys[source], field.accepted[0], given[source])];
  },
};

const equal = (one, other) =>
  Array.isArray(one) ? JSON.stringify(one) === JSON.stringify(other) : one === other;

const near = (one, other, slack = 0, noise = ROUNDING) =>
  one === other || Math.abs(one - other) <= slack + noise;

/** The answers to `field` that follow from earlier ones in `given` that are not the keys. */
function followThrough(field, given, keys) {
  if (field.sources.every((source) => equal(given[source], keys[source]))) return [];
  return RULES[field.follow.type](field, given, keys).map((answer) =>
    field.type === "ticks" ? field.options.filter((option) => answer.includes(option))
    : field.type === "choice" ? [String(answer)] : answer);
}

function evaluate(formula, given) {
  if (!Array.isArray(formula)) return formula;
  const [name, ...operands] = formula;
  if (name === "answer") return Number(given[operands[0]]);
  if (name === "length") return given[operands[0]].length;
  return OPERATIONS[name](...operands.map((operand) => evaluate(operand, given)));
}

/** Pairs of places that the lists share, as difflib finds them: the longest run, then each side. */
function aligned(one, other, i0 = 0, j0 = 0) {
  let [i, j, size] = [0, 0, 0];
  one.forEach((_, a) => other.forEach((_, b) => {
    let run = 0;
    while (a + run < one.length && one[a + run] === other[b + run]) run++;
    if (run > size) [i, j, size] = [a, b, run];
  }));
  return !size ? [] : [
    ...aligned(one.slice(0, i), other.slice(0, j), i0, j0),
    ...Array.from({length: size}, (_, k) => [i0 + i + k, j0 + j + k]),
    ...aligned(one.slice(i + size), other.slice(j + size), i0 + i + size, j0 + j + size),
  ];
}

/** `theirs`, with the removals and insertions that turn `before` into `after`. */
function merged(before, after, theirs) {
  const kept = new Map(aligned(before, after)), places = new Map(aligned(before, theirs));
  const slots = [...theirs.map((name) => [name]), []];
  const matched = [...places.values()], staying = [...kept.values()];
  before.forEach((name, i) => {
    const stray = slots.findIndex((slot, j) => !matched.includes(j) && slot.includes(name));
    if (!kept.has(i)) slots[places.get(i) ?? stray]?.pop();
  });
  for (const i of [...after.keys()].reverse().filter((i) => !staying.includes(i))) {
    const [following] = [...kept].find(([old, now]) => now > i && places.has(old)) ?? [];
    slots.at(i < staying[0] ? 0 : places.get(following) ?? -1).unshift(after[i]);
  }
  return slots.flat();
}
