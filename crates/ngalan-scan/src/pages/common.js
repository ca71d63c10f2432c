// What both pages share. The user's text reaches the page only through `element`, as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);

const LABEL_NAMES = new Map([
  ["PER", "Person"],
  ["LOC", "Place"],
  ["ORG", "Organisation"],
  ["DATE", "Date"],
]);

function labelName(label) {
  return LABEL_NAMES.get(label) ?? label;
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Makes an element. `on...` attributes are listeners, and what is false or null is left out. */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  const isShown = (value) => value !== false && value !== null && value !== undefined;
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => isShown(value))) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(isShown));
  return made;
}

/** A name in the text's language, which keeps its direction to itself. */
function foreign(text) {
  return element("bdi", { lang: data.language }, text);
}

/** Browsers may refuse storage to a page that was opened from a file. */
const storage = {
  load(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },
  /** Says whether it worked. */
  save(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};

/** Downloads a file that `ngalan scan` reads. docs/scan.md describes it. */
function downloadAnswers(reviewer, answers) {
  const file = { format: "ngalan-answers", version: 1, language: data.language, reviewer, answers };
  const href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  const stamp = new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-");
  const who = reviewer.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  element("a", { href, download: `answers-${who}-${stamp}.json` }).click();
}
