// The course of a review: who is answering, which question is next, saving, and the keyboard.

const STORED = `ngalan-review ${data.id}`;

/** `work` has, for each reviewer, how far they are and their latest answer to each question. */
const state = storage.load(STORED) ?? { reviewer: null, latin: !data.is_speaker, work: [] };
const hasLatin = data.questions.some(
  (own) => own.name?.latin || own.passage?.words.some((word) => word[2]),
);
let isStored = storage.save(STORED, state);
let hasUnsentWork = false;
let draft = {};
let screen;

function work() {
  return state.work.find((own) => own.reviewer === state.reviewer);
}

function change(changes = {}) {
  Object.assign(state, changes);
  isStored = storage.save(STORED, state);
  render();
}

/** Answers the current question, moving on by `step`. */
function record(body, step = 1) {
  const own = work();
  // A clock that is set back must not let an earlier answer win.
  const time = Math.max(Date.now(), ...own.answers.map((answer) => answer.time + 1));
  own.answers[own.position] = { question: data.questions[own.position].id, time, ...body };
  own.position += step;
  hasUnsentWork = true;
  draft = {};
  change();
  scrollTo(0, 0);
}

/** The answer becomes a skip, which withdraws it from any file that was downloaded before. */
function undo() {
  work().position -= 1;
  record({ kind: "skip" }, 0);
}

function download() {
  downloadAnswers(state.reviewer, work().answers);
  hasUnsentWork = false;
}

function startScreen() {
  const name = element("input", { required: true, maxlength: 60, dir: "auto", pattern: ".*\\S.*" });
  const start = (event) => {
    event.preventDefault();
    state.reviewer = name.value.trim();
    if (!work()) state.work.push({ reviewer: state.reviewer, position: 0, answers: [] });
    change();
  };
  return {
    content: [
      heading(`Names in ${data.language_name}`),
      element(
        "p",
        {},
        "A computer has looked for the people, places, organisations and dates in some text. Please check it.",
      ),
      element(
        "p",
        {},
        "The most useful questions come first, so stop whenever you must. If you are unsure, skip. When you stop, press Download and send the file back.",
      ),
      hint(
        `This page sends nothing anywhere. ${data.disclosure} Keep it as safe as you would the text.`,
      ),
      element(
        "form",
        { onsubmit: start },
        element("label", {}, "Your name or initials", name),
        element("button", { class: "primary" }, "Start"),
      ),
    ],
    actions: [],
  };
}

function endScreen() {
  const answered = work().answers.filter((answer) => answer.kind !== "skip").length;
  return {
    content: [
      heading("Thank you"),
      element(
        "p",
        {},
        `You gave ${counted(answered, "answer")}. Download the file and send it back.`,
      ),
      hint("For the analyst: put the file beside the text, and run ngalan scan again."),
    ],
    actions: [
      [
        action("Download the answers", "Enter", download, { class: "primary" }),
        action("Another reviewer", false, () => change({ reviewer: null })),
      ],
    ],
  };
}

function questionScreen(question) {
  const redraw = (changes) => {
    Object.assign(draft, changes);
    render();
  };
  const own = SCREENS[question.kind](question, draft, record, redraw);
  own.actions.at(-1).push(action("Skip", "KeyS", () => record({ kind: "skip" })));
  return own;
}

function button({ text, code, run, attributes }) {
  const key = code && element("kbd", { "aria-hidden": true }, code.replace(/^(Key|Digit)/, ""));
  return element("button", { ...attributes, onclick: run }, key, text);
}

function header(tools) {
  const { position } = work();
  const total = data.questions.length;
  const warning = "This browser cannot keep your answers. Download them before you close the page.";
  return element(
    "header",
    {},
    element("span", { class: "faint" }, `${Math.min(position + 1, total)} of ${total}`),
    tools.map(button),
    element("progress", { value: position, max: total, "aria-label": "Progress" }),
    !isStored && element("p", { role: "alert" }, warning),
  );
}

function render() {
  const own = work();
  const question = data.questions[own?.position];
  if (!own) screen = startScreen();
  else screen = question ? questionScreen(question) : endScreen();
  const tools = own && [
    action("Undo", "KeyZ", undo, { disabled: own.position === 0 }),
    hasLatin &&
      action("Latin", "KeyL", () => change({ latin: !state.latin }), {
        "aria-pressed": `${state.latin}`,
      }),
    action("Download", "KeyD", download),
  ];
  screen.tools = tools?.filter(Boolean) ?? [];
  document.body.classList.toggle("latin", state.latin);
  document.body.replaceChildren(
    own ? header(screen.tools) : element("header"),
    element("main", { class: "card", "data-kind": question?.kind }, ...screen.content),
    element(
      "footer",
      {},
      screen.actions.map((row) => element("div", {}, row.map(button))),
    ),
  );
  (document.querySelector("input, textarea") ?? document.querySelector("h1")).focus({
    preventScroll: true,
  });
}

addEventListener("keydown", (event) => {
  const code = event.code.replace(/^Numpad(?=\d)/, "Digit").replace("NumpadEnter", "Enter");
  const isTyping = event.target.matches("input, textarea");
  const isPressing = event.target.matches("button") && code === "Enter";
  if (isTyping || isPressing || event.ctrlKey || event.metaKey || event.altKey) return;
  const chosen = [...screen.tools, ...screen.actions.flat()].find((own) => own.code === code);
  if (screen.onArrow && ["ArrowLeft", "ArrowRight"].includes(code)) screen.onArrow(event);
  // A key that is held down must not answer the next questions too.
  else if (chosen && !chosen.attributes.disabled && !event.repeat) chosen.run();
  else return;
  event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  if (hasUnsentWork && !isStored) event.preventDefault();
});

render();
