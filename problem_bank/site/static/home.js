"use strict";
// The front page: picking a topic and difficulty, and what has been solved.

const ALL_TOPICS = "All topics";
const SETS = CATALOGUE.kinds.flatMap((kind) => kind.sets);
const IDS = [...new Set(SETS.flatMap((set) => set.ids))];

function showHome(main) {
  main.replaceChildren(fromTemplate("home"));
  const topics = [...new Set(CATALOGUE.kinds.map((kind) => kind.topic))];
  const choices = {topic: [ALL_TOPICS, ...topics], level: [...new Set(SETS.map((set) => set.level))]};
  const saved = progress.read("choices"), chosen = {};
  const list = () => main.querySelector(".topics").replaceChildren(...topicLists(topics, chosen));
  for (const [name, values] of Object.entries(choices)) {
    chosen[name] = values.includes(saved[name]) ? saved[name] : values[0];
    main.querySelector(`[data-filter=${name}]`).append(...values.map((value) => {
      const radio = element("input", {type: "radio", name});
      radio.checked = value === chosen[name];
      radio.addEventListener("change", () => {
        chosen[name] = value;
        progress.update("choices", chosen);
        list();
      });
      return element("label", {}, radio, element("span", {}, capitalised(value)));
    }));
  }
  list();
  showProgress(main, chosen);
  offerOffline(main);
}

function topicLists(topics, {topic, level}) {
  const sections = topics.filter((name) => [ALL_TOPICS, name].includes(topic)).flatMap((name) => {
    const cards = CATALOGUE.kinds.filter((kind) => kind.topic === name).flatMap((kind) =>
      kind.sets.filter((set) => set.level === level).map((set) => card(kind, set)));
    return cards.length ? [element("h2", {}, name), element("ul", {class: "cards"}, ...cards)] : [];
  });
  return sections.length ? sections : [element("p", {}, "This topic has nothing at this level.")];
}

function card(kind, set) {
  const solved = set.ids.filter((id) => progress.isSolved(id)).length;
  return element("li", {}, element(
    "a", {href: address(kind, set), style: `--solved:${100 * solved / set.ids.length}%`},
    element("b", {}, kind.title), " ", element("span", {}, `${solved} of ${set.ids.length} solved`)));
}

function showProgress(main, chosen) {
  const solved = IDS.filter((id) => progress.isSolved(id)).length;
  main.querySelector(".tally").textContent = `You have solved ${solved} of ${IDS.length} problems.`;
  const counts = new Map();
  for (const slip of IDS.flatMap((id) => progress.read(id).slips ?? [])) {
    counts.set(slip, (counts.get(slip) ?? 0) + 1);
  }
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 5);
  main.querySelector(".slips").hidden = !counts.size;
  main.querySelector(".slips ul").append(...commonest.map(([slip, times]) =>
    element("li", {}, times > 1 ? `${slip} (In ${times} problems.)` : slip)));
  progress.update("choices", chosen);
  if (progress.unsaved.size) {
    main.querySelector(".storage").textContent =
      "This browser is not letting the site save, so your progress ends when you close the page.";
  }
  main.querySelector(".forget").addEventListener("click", () => {
    if (!confirm("Forget all your answers and progress on this site?")) return;
    progress.forget(IDS);
    showHome(main);
    main.querySelector("h1").focus();
  });
}

/** Whatever is fetched passes through offline.js, which keeps a copy. */
async function offerOffline(main) {
  const button = main.querySelector(".keep"), status = main.querySelector(".kept");
  if (!await offlineReady) return;
  button.hidden = false;
  button.addEventListener("click", async () => {
    status.textContent = "Saving…";
    const saved = await fetchAll(SETS.map((set) => set.file));
    status.textContent = saved ? "Saved. Every problem now works offline."
      : "Some problems could not be saved. Try again when you are online.";
  });
}
