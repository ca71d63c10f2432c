// The page for searching the table and reading each name's contexts.

const ROWS_AT_ONCE = 200;

/** Case, accents and punctuation do not matter to a search. */
function plain(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[^\p{L}\p{M}\p{N}\n]/gu, "");
}

const searchable = data.rows.map((row) =>
  plain([row.name, row.latin, row.id, row.date, row.listed_as, ...row.variants].join("\n")),
);
/** The user's answers that a variant is another name, by their questions. */
const separations = new Map();
let limit = ROWS_AT_ONCE;
let chosen = null;

function filter(title, values, nameOf) {
  const options = [...new Set(values)].map((value) => element("option", { value }, nameOf(value)));
  const all = element("option", { value: "" }, `Any ${title}`);
  return element("select", { "aria-label": title, onchange: search }, all, options);
}

const query = element("input", {
  type: "search",
  dir: "auto",
  placeholder: "Search names, in any spelling",
  "aria-label": "Search",
  oninput: search,
});
const labels = filter(
  "kind",
  data.rows.map((row) => row.label),
  labelName,
);
const statuses = filter(
  "status",
  data.rows.flatMap((row) => (row.new ? [row.status, "new"] : row.status)),
  String,
);
const list = element("nav", { class: "card", "aria-label": "Names", onkeydown: moveInList });
const details = element("article", { class: "card", tabindex: -1 });

function matches() {
  const words = query.value.split(/\s+/).map(plain);
  return data.rows.filter(
    (row, at) =>
      ["", row.label].includes(labels.value) &&
      ["", row.status, row.new && "new"].includes(statuses.value) &&
      words.every((word) => searchable[at].includes(word)),
  );
}

function search() {
  limit = ROWS_AT_ONCE;
  chosen = matches()[0] ?? null;
  showList();
  showDetails();
}

function showList() {
  const rows = matches();
  const more = () => {
    limit += ROWS_AT_ONCE;
    showList();
    list.querySelectorAll("button")[limit - ROWS_AT_ONCE].focus();
  };
  list.replaceChildren(
    element("p", { class: "faint", role: "status" }, counted(rows.length, "name")),
    ...rows.slice(0, limit).map(listEntry),
    rows.length > limit ? element("button", { onclick: more }, "Show more") : "",
  );
}

function listEntry(row) {
  const choose = ({ currentTarget }) => {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    currentTarget.setAttribute("aria-current", true);
    chosen = row;
    showDetails();
  };
  const open = (event) => {
    choose(event);
    document.body.classList.add("reading");
    details.focus();
  };
  const gloss = row.date || (row.latin !== row.name && row.latin);
  return element(
    "button",
    { "aria-current": row === chosen, onfocus: choose, onclick: open },
    element(
      "span",
      { class: "name" },
      foreign(row.name),
      gloss && element("span", { class: "faint" }, gloss),
    ),
    row.status !== "likely" && element("span", { class: "faint" }, row.status),
    element("span", { class: "tag", "data-label": row.label }, labelName(row.label)),
    element("span", { class: "count" }, row.mentions),
  );
}

function moveInList(event) {
  const step = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  if (step) {
    event.preventDefault();
    event.target[step]?.focus();
  }
}

function backToList() {
  document.body.classList.remove("reading");
  list.querySelector("[aria-current]")?.focus();
}

function variant(row, text) {
  if (!row.separable.includes(text)) return foreign(text);
  const question = `separate ${row.id} ${text}`;
  const toggle = () => {
    const answer = {
      question,
      time: Date.now(),
      kind: "pair",
      names: [text, row.name],
      same: false,
    };
    if (!separations.delete(question)) separations.set(question, answer);
    showDetails();
    details.focus();
  };
  const attributes = {
    title: "Mark as another name",
    "aria-pressed": `${separations.has(question)}`,
    onclick: toggle,
  };
  return element("button", attributes, foreign(text), " ✕");
}

function context(row, [before, text, after, source, date, isRightToLeft]) {
  const quote = { lang: data.language, dir: isRightToLeft ? "rtl" : "ltr" };
  // A highlight that ended inside a word would break its joined letters, so it takes the affixes too.
  const [prefix] = isRightToLeft ? before.match(/[\p{L}\p{M}]*$/u) : [""];
  const [suffix] = after.match(isRightToLeft ? /^[\p{L}\p{M}]*/u : /^\p{M}*/u);
  const mark = element("mark", { "data-label": row.label }, prefix + text + suffix);
  return element(
    "figure",
    {},
    element(
      "blockquote",
      quote,
      before.slice(0, before.length - prefix.length),
      mark,
      after.slice(suffix.length),
    ),
    element("figcaption", { class: "faint" }, date ? `${source} · ${date}` : source),
  );
}

function showDetails() {
  const row = chosen;
  if (!row) return details.replaceChildren(element("p", { class: "faint" }, "No name matches."));
  const facts = [
    ["In Latin letters", row.latin !== row.name && row.latin],
    ["Date", row.label === "DATE" && (row.date || "unresolved")],
    ["In your names", row.listed_as],
    ["Status", `${row.status}: ${row.reason}`],
    ["Mentions", `${row.mentions} in ${counted(row.items, "item")}`],
    [
      "Written as",
      element(
        "div",
        { class: "variants" },
        row.variants.map((text) => variant(row, text)),
      ),
    ],
    ["Id", row.id],
  ].filter(([, value]) => value);
  const download = () => downloadAnswers("the analyst", [...separations.values()]);
  const parts = [
    element("button", { class: "back", onclick: backToList }, "← All names"),
    element(
      "h2",
      {},
      foreign(row.name),
      " ",
      element("span", { class: "tag", "data-label": row.label }, labelName(row.label)),
    ),
    element(
      "dl",
      {},
      facts.flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, value)]),
    ),
    separations.size > 0 &&
      element(
        "button",
        { class: "primary", onclick: download },
        `Download ${counted(separations.size, "separation")} for the next scan`,
      ),
    ...row.contexts.map((own) => context(row, own)),
    row.contexts.length < row.mentions &&
      element(
        "p",
        { class: "faint" },
        `These are ${row.contexts.length} of ${row.mentions}. mentions.jsonl has them all.`,
      ),
  ];
  details.replaceChildren(...parts.filter(Boolean));
  details.scrollTop = 0;
}

details.addEventListener("keydown", (event) => event.key === "Escape" && backToList());
query.addEventListener("keydown", (event) => event.key === "ArrowDown" && backToList());
document.body.append(
  element(
    "header",
    {},
    element("h1", {}, `Names in ${data.language_name}`),
    element("p", { class: "faint" }, data.summary),
  ),
  element("search", {}, query, labels, statuses),
  element("main", {}, list, details),
);
search();
query.focus();
