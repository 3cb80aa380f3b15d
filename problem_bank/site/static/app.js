"use strict";
// Going from an address to a page, and loading only the problems that it needs.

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

async function route(event) {
  const main = document.querySelector("main"), {hash} = location;
  const wanted = new URLSearchParams(hash.slice(1));
  const kind = CATALOGUE.kinds.find(({name}) => name === wanted.get("kind"));
  if (kind) {
    const set = kind.sets.find(({level}) => level === wanted.get("level")) ?? kind.sets[0];
    const problems = await load(set.file);
    if (hash !== location.hash) return; // the student has moved on meanwhile
    if (problems) showProblem(main, kind, set, problems, wanted.get("number"));
    else showMissing(main);
  } else showHome(main);
  document.title = `${main.querySelector("h1").textContent} – ${CATALOGUE.title}`;
  scrollTo(0, 0);
  if (event) main.querySelector("h1").focus();
}

function showProblem(main, kind, set, problems, number) {
  const problem = problems[number - 1] ?? problems.find(({id}) => !progress.isSolved(id)) ?? problems[0];
  history.replaceState(null, "", address(kind, set, problems.indexOf(problem) + 1));
  new ProblemPage(main, kind, set, problem);
}

function showMissing(main) {
  main.replaceChildren(
    element("h1", {tabindex: -1}, "These problems did not load"),
    element("p", {}, "Go online and reload the page. If the site came as a zip, unpack all of it first."));
}

const offlineReady = goOffline().catch(() => false);
addEventListener("hashchange", route);
route();
