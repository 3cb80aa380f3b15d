"use strict";
// Going from an address to a page, and loading only the problems that it needs.

const NOT_LOADED = "Go online and reload the page. If the site came as a zip, unpack all of it first.";
const loaded = new Map();

/** Each data file calls this. */
function aradLoaded(problems) {
  document.currentScript.problems = problems;
}

function load(file) {
  if (!loaded.has(file)) {
    loaded.set(file, new Promise((resolve) => {
      const script = element("script", {src: file});
      script.onload = script.onerror = () => {
        if (!script.problems) loaded.delete(file); // so that it can be tried again
        script.remove();
        resolve(script.problems);
      };
      document.head.append(script);
    }));
  }
  return loaded.get(file);
}

async function fetchAll(files) {
  const fetched = (file) => fetch(file).then((reply) => reply.blob().then(() => reply.ok), () => false);
  return (await Promise.all(files.map(fetched))).every(Boolean);
}

/** A folder is offline already. A served site needs a worker, which browsers allow on HTTPS. */
async function goOffline() {
  const workers = location.protocol === "file:" ? undefined : navigator.serviceWorker;
  if (!workers) return false;
  await workers.register("offline.js");
  if (!workers.controller) {
    await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
    const shell = all(document, "script[src], [rel=stylesheet]").map((tag) => tag.src ?? tag.href);
    await fetchAll([location.pathname, ...shell, ...loaded.keys()]);
  }
  return true;
}

let problemPage = null;
let shownHash = null; // null while a page is on its way

async function route(event) {
  const main = document.querySelector("main"), {hash} = location;
  shownHash = problemPage = null;
  const {kind, set, number, fault} = readAddress(hash);
  if (fault || !kind) showHome(main);
  else {
    const waiting = setTimeout(() => hash === location.hash && showMessage(main, "Loading…"), 1000);
    const problems = await load(set.file);
    clearTimeout(waiting);
    if (hash !== location.hash) return; // the student has moved on meanwhile
    if (problems) showProblem(main, kind, set, problems, number);
    else showMessage(main, "These problems did not load", NOT_LOADED);
  }
  if (fault) main.querySelector("h1").after(element("p", {class: "notice", role: "alert"}, fault));
  document.title = `${main.querySelector("h1").textContent} – ${CATALOGUE.title}`;
  if (event) main.querySelector("h1").focus({preventScroll: true});
  scrollTo(0, history.state?.scroll ?? 0);
  shownHash = location.hash;
}

/** What an address asks for, in any letter case, or else why this site does not have it. */
function readAddress(hash) {
  const pairs = [...new URLSearchParams(hash.slice(1))];
  const wanted = Object.fromEntries(pairs.map(([name, value]) => [name.toLowerCase(), value.trim()]));
  const named = (items, key, name) => items.find((item) => item[key] === name)
    ?? items.find((item) => item[key].toLowerCase() === name.toLowerCase());
  const lacking = (what) => ({fault: `The link asks for ${what}. Pick another problem below.`});
  if (!wanted.kind) return {};
  const kind = named(CATALOGUE.kinds, "name", wanted.kind);
  if (!kind) return lacking(`the kind “${wanted.kind}”, which this site does not have`);
  const set = wanted.level ? named(kind.sets, "level", wanted.level) : kind.sets[0];
  if (!set) return lacking(`“${kind.title}” at the level “${wanted.level}”, which this site does not have`);
  if (wanted.number && !set.ids[wanted.number - 1]) {
    return lacking(`problem ${wanted.number} of “${kind.title}”, but the last at that level is ${set.ids.length}`);
  }
  return {kind, set, number: wanted.number};
}

function showProblem(main, kind, set, problems, number) {
  const problem = problems[number - 1] ?? problems.find(({id}) => !progress.isSolved(id)) ?? problems[0];
  history.replaceState(history.state, "", address(kind, set, problems.indexOf(problem) + 1));
  problemPage = new ProblemPage(main, kind, set, problem);
}

function showMessage(main, heading, text = "") {
  main.replaceChildren(element("h1", {tabindex: -1}, heading), element("p", {}, text));
}

/** A page is built after the browser would restore its scroll position, so the site does that. */
function keepScrollPosition() {
  const keep = () => shownHash === location.hash && remember({scroll: scrollY});
  let pause;
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(keep, 150); // browsers limit how often the history may be written
  });
  addEventListener("click", ({target}) => target.closest("a") && keep());
}

const offlineReady = goOffline().catch(() => false);
keepScrollPosition();
addEventListener("hashchange", route);
addEventListener("storage", ({key}) => {
  if (problemPage && key === progress.PREFIX + problemPage.problem.id) problemPage.catchUp();
});
route();
