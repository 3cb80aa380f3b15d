"use strict";
// Marking, as marking.py does it, from the data that keys.py wrote.

/** A typed number's value, or NaN. A rate that is given as a percentage is divided by 100. */
function readNumber(text, field) {
  const number = readNumeral(text, field), [key] = field.accepted;
  const isPercentage = /[%％]/.test(text) || (1 < number && number <= 100) || near(number, 100 * key);
  return field.isRate && isPercentage ? number / 100 : number;
}

/** It reads the plainer forms that Python reads, and no others. */
function readNumeral(text, {thousands, accepted: [key]}) {
  if (/[¹²³⁰-⁹]/.test(text)) return NaN; // or 2⁶ would become 26
  const tidy = text.replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2").normalize("NFKD").toLowerCase()
    .replace(/[−–—]/g, "-").replace("⁄", "/").replace(/\s+/g, " ").trim();
  let [, minus, bare] = tidy.match(/^(?:(-)|\+)? ?(.*?) ?%?\.?$/);
  const sign = minus ? -1 : 1;
  if (/^(inf|infinity|infty|infinite|∞|oo)$/.test(bare)) return sign * Infinity;
  if (bare === `${Math.abs(key)},000`) return NaN; // the comma could be either sort
  const grouped = bare.match(/^[1-9]\d{0,2}([,. '_])\d{3}(\1\d{3})*$/);
  const inThousands = grouped && (grouped[2] || [..." '_", ...thousands].includes(grouped[1]));
  if (inThousands) bare = bare.replace(/\D/g, "");
  if (/^(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?$/.test(bare)) return sign * bare.replace(",", ".");
  const [, whole = 0, above, below] = bare.match(/^(?:(\d+) )?(\d+) ?\/ ?(\d+)$/) ?? [];
  return Number(below) ? sign * (whole * below + Number(above)) / below : NaN;
}

/** Whether `answer` counts as `other`. A whole key is exact, but a slip's result may need rounding. */
function same(field, answer, other) {
  if (field.type !== "number") return equal(answer, other);
  const isRounded = field.onlyRounding && Number.isFinite(other) && !near(other, Math.round(other));
  const slack = isRounded ? rounding(other) : field.tolerance;
  // The allowance for floats must itself be small beside a small tolerance.
  return near(answer, other, slack, Math.min(ROUNDING, slack / 1000 || (other && ROUNDING)));
}

/** One unit in the second decimal place or, below 0.1, in the second significant figure. */
const rounding = (number) => Math.min(0.01, 10 ** (number.toExponential(9).split("e")[1] - 1));

/** How much of `right` there is in a wrong `answer`, from 0 to 1. */
function credit(field, answer, right) {
  if (!field.partial || !right.length) return 0;
  if (field.type === "ticks") {
    const hits = answer.filter((option) => right.includes(option)).length;
    const others = Math.max(1, field.options.length - right.length);
    return Math.max(0, hits / right.length - (answer.length - hits) / others);
  }
  const lengths = Array(right.length + 1).fill(0); // of the longest common subsequences
  for (const name of answer) {
    const above = [...lengths];
    right.forEach((wanted, i) => {
      lengths[i + 1] = name === wanted ? above[i] + 1 : Math.max(lengths[i], above[i + 1]);
    });
  }
  const share = lengths.at(-1) / Math.max(answer.length, right.length);
  return share >= 0.5 ? share : 0;
}

const isFaulty = ({verdict}) => verdict === "wrong" || verdict === "partial";

/**
 * A `{verdict, share, value, mistakes}` for each field. An answer is null if blank, the typed text
 * for a number, and otherwise a list of options.
 */
function verdicts(fields, answers) {
  const keys = fields.map(({accepted}) => accepted[0]);
  const given = [...keys]; // the student's answers so far, with keys standing in for gaps
  const marks = fields.map((field, place) => {
    let value = answers[place];
    if (typeof value === "string") value = value.trim() ? readNumber(value, field) : null;
    if (value === null || Number.isNaN(value)) {
      return {verdict: value === null ? "blank" : "unreadable", share: 0, value: null, mistakes: []};
    }
    given[place] = value;
    return {...judge(field, value, followThrough(field, given, keys)), value, mistakes: []};
  });
  for (const part of new Set(fields.map((field) => field.part))) nameMistakes(fields, marks, part);
  return marks;
}

function judge(field, value, carried) {
  const among = (others) => others.some((other) => same(field, value, other));
  if (among(field.accepted)) return {verdict: "right", share: 1};
  if (among(carried)) return {verdict: "follow-through", share: 1};
  const share = Math.max(...field.accepted.map((right) => credit(field, value, right)));
  return {verdict: share ? "partial" : "wrong", share};
}

/** At a part's first error, list the misconceptions whose answers are closest to the student's. */
function nameMistakes(fields, marks, part) {
  const first = fields.findIndex((field, i) => field.part === part && isFaulty(marks[i]));
  if (first < 0) return;
  const differences = (slug) => fields.filter((field, i) => {
    const listed = field.mistakes.find(([name]) => name === slug);
    const {value, verdict} = marks[i];
    return value !== null && !(listed ? same(field, value, listed[1]) : verdict === "right");
  });
  const matching = fields[first].mistakes
    .map(([slug]) => ({slug, differing: differences(slug)}))
    .filter(({differing}) => differing.every((field) => field.part !== part));
  const fewest = Math.min(...matching.map(({differing}) => differing.length));
  marks[first].mistakes =
    matching.filter(({differing}) => differing.length === fewest).map(({slug}) => slug);
}
