"use strict";
// Links and forms work as usual, but replace the page in place. That keeps the marker's position
// and unsaved text, and lets keys that are pressed meanwhile wait their turn.
const find = (selector) => document.querySelector(selector);
const findAll = (selector) => [...document.querySelectorAll(selector)];
const FIELDS = "textarea, select, input:not([type=hidden], [type=checkbox])";
let busy = 0, lastRequest = Promise.resolve(), waitingKeys = [];

function request(address, options, show) {
  busy += 1;
  lastRequest = lastRequest.then(async () => {
    try {
      const response = await fetch(address, options);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (response.ok) show(page, response.url);
      else report((page.querySelector("#problem") ?? page.body).textContent);
    } catch {
      report("The desk does not answer, so nothing was saved. Is arad review still running?");
    }
    busy -= 1;
    while (!busy && waitingKeys.length) replay(waitingKeys.shift());
    document.body.ariaBusy = String(busy > 0);
  });
  document.body.ariaBusy = "true";
}

function report(problem) {
  waitingKeys = []; // or the marker would move on from work that was not saved
  Object.assign(find("#problem"), { textContent: problem, hidden: false });
  find("#saved").textContent = "";
}

function replacePage(page) {
  document.title = page.title;
  document.body.replaceChildren(...page.body.childNodes);
  aradPlayer.setUp();
}

const isUnsaved = (field) => field.type !== "search" && field.matches("textarea, input")
  && field.value !== field.defaultValue;

function visit(address) {
  if (findAll(FIELDS).some(isUnsaved) && !confirm("Leave without saving what you typed?")) return;
  request(address, {}, go);
}

function go(page, url) {
  history.pushState(null, "", url);
  replacePage(page);
  scrollTo(0, 0);
  arrive();
}

function arrive() {
  find("#code .marked")?.scrollIntoView({ block: "center" });
  const heading = find("h1");
  heading.tabIndex = -1;
  (find("[data-start]") ?? heading).focus({ preventScroll: true });
  find("[data-start]")?.select();
  if (find("#search")) search(history.state?.query ?? "");
}

// Returns a function that puts back all that the marker had open or typed, outside the sent form.
function remember(sent) {
  const kept = (selector) => findAll(selector).filter((each) => each.id && !sent.contains(each));
  const typed = kept(FIELDS).filter(isUnsaved), boxes = kept("[type=checkbox]");
  const open = kept("details[open]").filter((each) => each !== sent.parentNode || each.matches("#results *"));
  const scrolls = findAll(".pane").map((pane) => pane.scrollTop), top = scrollY;
  const line = Lines.place(Lines.chosen()), focused = document.activeElement;
  const focus = sent.contains(focused) && focused.matches(FIELDS) ? null : focused.id;
  return () => {
    const again = (each) => document.getElementById(each.id) ?? {};
    for (const field of typed) again(field).value = field.value;
    for (const box of boxes) again(box).checked = box.checked;
    for (const details of open) again(details).open = true;
    Lines.restore(line);
    findAll(".pane").forEach((pane, place) => { pane.scrollTop = scrolls[place]; });
    scrollTo(0, top);
    (focus && document.getElementById(focus) || Lines.chosen()?.closest(".pane"))?.focus({ preventScroll: true });
  };
}

document.addEventListener("submit", (event) => {
  const form = event.target, button = event.submitter;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (form.dataset.sent || (question && !confirm(question))) return;
  const body = new URLSearchParams(new FormData(form, button));
  const others = document.getElementById(form.dataset.with);
  for (const [name, value] of others ? new FormData(others) : []) body.append(name, value);
  form.dataset.sent = "yes"; // a double click must not add a comment twice
  request(form.getAttribute("action"), { method: "POST", body }, (page, url) => {
    if ("movesOn" in form.dataset) return go(page, url);
    const restore = remember(form);
    replacePage(page);
    restore();
    find("#saved").textContent = button?.id === "names" ? "" : "Saved";
  });
  lastRequest.then(() => delete form.dataset.sent);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    visit(link.href);
  }
  if (event.target.closest("#show-keys")) showKeys();
  if (event.target.matches("[data-all]")) {
    for (const box of findAll("[type=checkbox][name=student]")) box.checked = event.target.checked;
  }
});

addEventListener("popstate", () => request(location.href, {}, (page) => { replacePage(page); arrive(); }));
addEventListener("beforeunload", (event) => {
  if (busy || findAll(FIELDS).some(isUnsaved)) event.preventDefault();
});

function search(query) {
  const wanted = searchFor(find("#search").value = query), rows = findAll("#searched tr");
  for (const row of rows) row.hidden = !wanted(row.words ??= folded(row.textContent), row.dataset.status);
  find("#count").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  history.replaceState({ query }, "");
}
document.addEventListener("input", ({ target }) => target.id === "search" && search(target.value));

function showKeys() {
  const named = findAll("[data-hotkey]").map((each) =>
    [each.dataset.hotkey, each.dataset.help ?? each.firstChild.textContent]);
  const onLines = find("#code") ? Object.entries(LINE_KEYS).map(([key, [help]]) => [key, help]) : [];
  const table = find("#keys table");
  table.replaceChildren();
  for (const [key, help] of [...onLines, ...named]) {
    const row = table.insertRow();
    row.insertCell().append(Object.assign(document.createElement("kbd"), { textContent: key }));
    row.insertCell().textContent = help;
  }
  find("#keys").showModal();
}

// Returns whether the key was used.
function press(key, shift) {
  const focused = document.activeElement;
  if (focused.matches(FIELDS)) return pressInField(focused, key, shift);
  if (focused.closest("#code")) key = { ArrowDown: "j", ArrowUp: "k" }[key] ?? key;
  const control = findAll("[data-hotkey]").find((each) => each.dataset.hotkey === key);
  if (find("#code") && Object.hasOwn(LINE_KEYS, key)) LINE_KEYS[key][1]();
  else if (!control) return false;
  else if (control.matches(FIELDS)) { control.focus(); control.select(); }
  else if (control.matches("summary")) {
    control.parentNode.open = true;
    (control.parentNode.querySelector(FIELDS) ?? control).focus();
  } else control.click();
  return true;
}

function pressInField(field, key, shift) {
  const quick = findAll("[data-when-empty]").find((each) => each.dataset.hotkey === key);
  if (quick && field.selectionEnd - field.selectionStart === field.value.length) quick.click();
  else if (key === "Escape") {
    field.blur();
    Lines.choose(Lines.chosen());
  } else if (key === "Enter" && field.id === "search") find("#searched tr:not([hidden]) a")?.click();
  else if (key === "Enter" && !shift) {
    const bySection = field.name === "owner" ? find("#by-section") : null;
    field.form.requestSubmit(bySection ?? field.form.querySelector("button"));
  } else return false;
  return true;
}

function replay({ key, shiftKey }) {
  const field = document.activeElement;
  if (press(key, shiftKey) || !field.matches(FIELDS)) return;
  if (key === "Tab") {
    const fields = [...field.form?.querySelectorAll(FIELDS) ?? []];
    fields[fields.indexOf(field) + (shiftKey ? -1 : 1)]?.focus();
  } else if (key === "Backspace") document.execCommand("delete");
  else if ([...key].length === 1) document.execCommand("insertText", false, key);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || find("dialog[open]")) return;
  if (busy) waitingKeys.push(event);
  if (busy || press(event.key, event.shiftKey)) event.preventDefault();
});
arrive();
