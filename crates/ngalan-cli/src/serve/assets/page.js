// Users' text reaches the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function say(message, hasFailed = false) {
  byId("status").textContent = message;
  byId("status").classList.toggle("failed", hasFailed);
}

async function call(path, options = {}) {
  const token = byId("token").value.trim();
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error("The service did not answer. Is it still running?");
  });
  if (response.status === 401) {
    byId("token-field").hidden = false;
    throw new Error("Enter this service's token.");
  }
  const body = await response.json();
  if (!response.ok) throw new Error(body.error.message);
  return body;
}

async function listLanguages() {
  const { languages, default: language } = await call("v1/languages");
  byId("languages").replaceChildren(...languages.map(({ code, name }) => new Option(name, code)));
  byId("lang").value ||= language ?? "";
  say("");
}

/** The code of the language that was typed, by name or by code. */
function chosenLanguage() {
  const typed = byId("lang").value.trim();
  const isTyped = (option) => option.text.toLowerCase() === typed.toLowerCase();
  return [...byId("languages").options].find(isTyped)?.value ?? typed;
}

function showText({ text, entities }) {
  // Offsets count code points, which a string's own indices do not.
  const characters = [...text];
  const marked = document.createDocumentFragment();
  let at = 0;
  for (const entity of entities) {
    const mark = element("mark", entity.text);
    mark.dataset.label = entity.label;
    mark.title = `${entity.score} from ${entity.source}`;
    marked.append(characters.slice(at, entity.start).join(""), mark);
    at = entity.end;
  }
  marked.append(characters.slice(at).join(""));
  byId("marked").replaceChildren(marked);
}

function showNames({ entities }) {
  const groups = Map.groupBy(entities, ({ label, text }) => `${label} ${text}`);
  byId("names").replaceChildren();
  for (const mentions of [...groups.values()].sort((a, b) => b.length - a.length)) {
    const { text, label } = mentions[0];
    const best = mentions.reduce((best, { score }) => Math.max(best, score), 0);
    const cells = [element("bdi", text), label, mentions.length, best.toFixed(2)];
    byId("names").append(element("tr", ...cells.map((cell) => element("td", cell))));
  }
  byId("table").hidden = groups.size === 0;
}

async function tag() {
  byId("result").hidden = true;
  say("Reading…");
  const body = JSON.stringify({ text: byId("text").value, lang: chosenLanguage() });
  const result = await call("v1/tag", { method: "POST", body });
  showText(result);
  showNames(result);
  byId("result").hidden = false;
  const count = result.entities.length;
  say(count === 1 ? "1 mention" : `${count} mentions`);
}

const fail = (error) => say(error.message, true);

byId("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.target.querySelector("button");
  if (button.disabled) return;
  button.disabled = true;
  tag()
    .catch(fail)
    .finally(() => (button.disabled = false));
});
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("form").requestSubmit();
});
byId("token").addEventListener("change", () => listLanguages().catch(fail));
listLanguages().catch(fail);
