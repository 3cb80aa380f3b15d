// Shows a student their own versions of the written questions. It must agree with course/versions.py.
const plainId = (typed) => typed.normalize("NFKC").toLowerCase().split("@")[0].trim().replace(/^0+/, "");

function versionFor(student, question, versions) {
  let state = 1;
  for (const byte of new TextEncoder().encode(`${plainId(student)} ${question}`)) {
    state = ((state + byte) * (state + byte)) % 67108859;
  }
  return state % versions;
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const student = event.target.elements.student.value.trim();
  const chosen = [...document.querySelectorAll("[data-question]")].map(
    (each) => each.children[versionFor(student, each.dataset.question, each.children.length)],
  );
  const sheet = document.querySelector("textarea");
  sheet.value = [`student: ${student}`, ...chosen.map((each) => each.dataset.sheet)].join("\n\n") + "\n";
  document.querySelector("a[download]").href = URL.createObjectURL(new Blob([sheet.value]));
  document.querySelector("#questions").replaceChildren(...chosen.map((each) => each.content.cloneNode(true)));
  document.querySelector("#yours").hidden = !plainId(student);
});
