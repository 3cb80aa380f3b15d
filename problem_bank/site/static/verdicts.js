"use strict";
// Looking answers up in the lists that keys.py wrote. Nothing here knows how an answer is worked out.

/** A typed number's value, or NaN. `thousands` lists the marks that make 1?250 mean 1250. */
function readNumber(text, thousands) {
  const tidy = text.replace(/(\d)([¼-¾⅐-⅞])/, "$1 $2").normalize("NFKD").toLowerCase()
    .replace(/[−–—]/g, "-").replace("⁄", "/").replace(/\s+/g, " ").trim();
  let [, minus, bare] = tidy.match(/^(?:(-)|\+)? ?(.*?) ?%?\.?$/);
  const sign = minus ? -1 : 1;
  if (/^(inf|infinity|infty|infinite|∞|oo)$/.test(bare)) return sign * Infinity;
  const grouped = bare.match(/^[1-9]\d{0,2}([,. '_])\d{3}(\1\d{3})*$/);
  if (grouped && (grouped[2] || thousands.includes(grouped[1]))) bare = bare.replace(/\D/g, "");
  if (/^(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?$/.test(bare)) return sign * bare.replace(",", ".");
  const [, whole = 0, above, below] = bare.match(/^(?:(\d+)(?: | ?\+ ?))?(\d+) ?\/ ?(\d+)$/) ?? [];
  return Number(below) ? sign * (whole * below + Number(above)) / below : NaN;
}

const equal = (one, other) =>
  Array.isArray(one) ? JSON.stringify(one) === JSON.stringify(other) : one === other;

const fits = (value, pattern) =>
  Array.isArray(value) ? equal(value, pattern) : pattern[0] <= value && value <= pattern[1];

/**
 * A `{verdict, value, mistakes}` for each field. An answer is null if blank, the typed text for a
 * number, and otherwise a list of options.
 */
function verdicts(fields, answers) {
  const marks = [];
  for (const [place, field] of fields.entries()) {
    let value = answers[place];
    if (typeof value === "string") value = value.trim() ? readNumber(value, field.thousands) : null;
    const given = field.sources.map((source) => marks[source].value ?? fields[source].key);
    const carried = field.carried
      .filter(([earlier]) => earlier.every((answer, i) => equal(answer, given[i])))
      .flatMap(([, patterns]) => patterns);
    const among = (patterns) => patterns.some((pattern) => fits(value, pattern));
    const verdict = value === null ? "blank"
      : Number.isNaN(value) ? "unreadable"
      : among(field.accepted) ? "right"
      : among(carried) ? "follow-through" : "wrong";
    marks.push({verdict, value: verdict === "unreadable" ? null : value, mistakes: []});
  }
  for (const part of new Set(fields.map((field) => field.part))) nameMistakes(fields, marks, part);
  return marks;
}

/** At a part's first error, list the misconceptions whose answers are closest to the student's. */
function nameMistakes(fields, marks, part) {
  const first = fields.findIndex((field, i) => field.part === part && marks[i].verdict === "wrong");
  if (first < 0) return;
  const differences = (slug) => fields.filter((field, i) => {
    const listed = field.mistakes.find(([name]) => name === slug);
    const {value, verdict} = marks[i];
    return value !== null && !(listed ? fits(value, listed[1]) : verdict === "right");
  });
  const matching = fields[first].mistakes
    .map(([slug]) => ({slug, differing: differences(slug)}))
    .filter(({differing}) => differing.every((field) => field.part !== part));
  const fewest = Math.min(...matching.map(({differing}) => differing.length));
  marks[first].mistakes =
    matching.filter(({differing}) => differing.length === fewest).map(({slug}) => slug);
}
