// One screen for each kind of question. It gets the question, a draft of the answer that it may
// change, and `answer` to call with the result. It returns what to show and rows of actions.

/** `code` is a physical key, so it is in the same place whatever the keyboard's language. */
function action(text, code, run, attributes = {}) {
  return { text, code, run, attributes };
}

function labelActions(run, attributesOf) {
  return data.labels.map((label, at) =>
    action(labelName(label), at < 9 && `Digit${at + 1}`, () => run(label), {
      "data-label": label,
      ...attributesOf(label),
    }),
  );
}

function heading(...children) {
  return element("h1", { tabindex: -1 }, ...children);
}

function named({ text, latin }) {
  return [foreign(text), latin && element("span", { class: "faint" }, latin)];
}

function hint(text, keys) {
  return element(
    "p",
    { class: "faint" },
    text,
    keys && element("span", { class: "keys" }, ` ${keys}`),
  );
}

function showContext(passage) {
  return showPassage(passage, { marks: passage.marks, shown: surroundings(passage) });
}

const ARROWS = "Arrow keys move, and with Shift they extend.";

function nameScreen(question, draft, answer, redraw) {
  const { contexts, spellings } = question;
  const isOnlyHere = draft.only !== undefined;
  const passage = contexts[draft.only ?? 0];
  const shown = surroundings(passage);
  const stretch = draft.isCutting ? draft.selection && ordered(draft.selection) : passage.marks[0];
  const decide = (label) => {
    const cut = label && stretch ? stretch : passage.marks[0];
    const isRecut = textOf(passage, cut) !== textOf(passage, passage.marks[0]);
    if (isOnlyHere)
      answer({ kind: "mention", text: textOf(passage), ...offsetsOf(passage, cut), label });
    else
      answer({ kind: "name", spellings, label, corrected: isRecut ? textOf(passage, cut) : null });
  };
  const select = (selection) => redraw({ selection });
  const onTap = (at) =>
    redraw({ selection: tapped(draft.isTapped && draft.selection, at), isTapped: true });
  const nextPlace = () =>
    redraw({ only: [...contexts.keys()][(draft.only ?? -1) + 1], isCutting: false });
  const cut = () =>
    redraw({
      isCutting: !draft.isCutting,
      selection: passage.marks[0].slice(0, 2),
      isTapped: false,
    });
  const scope = isOnlyHere
    ? "Your answer covers only this place."
    : `Your answer covers ${counted(question.mentions, "mention")}.`;
  return {
    content: [
      draft.isCutting
        ? hint("Tap the name's first word and its last, then say what it is.", ARROWS)
        : hint(`What is this? ${scope}`),
      heading(
        draft.isCutting && stretch ? foreign(textOf(passage, stretch)) : named(question.name),
      ),
      draft.isCutting
        ? showPassage(passage, { marks: [], shown, selection: draft.selection, onTap })
        : (isOnlyHere ? [passage] : contexts).map(showContext),
    ],
    actions: [
      labelActions(decide, (label) => ({
        class: label === question.label && "suggested",
        disabled: !stretch,
      })),
      [
        action("Not a name", "Digit0", () => decide(null)),
        action("Wrong boundary", "KeyB", cut, { "aria-pressed": `${Boolean(draft.isCutting)}` }),
        action(
          isOnlyHere ? `Only here: ${draft.only + 1} of ${contexts.length}` : "Only here",
          "KeyO",
          nextPlace,
          {
            "aria-pressed": `${isOnlyHere}`,
          },
        ),
      ],
    ],
    onArrow: draft.isCutting && ((event) => select(moved(passage, draft.selection, event, shown))),
  };
}

function sentenceScreen({ passage, held_out }, draft, answer, redraw) {
  const { marks = passage.marks, selection } = draft;
  const markAt = (at) => marks.find((mark) => overlap(mark, [at, at]));
  const relabel = (label) => {
    const stretch = ordered(selection);
    const kept = marks.filter((mark) => !overlap(mark, stretch));
    const all = label ? [...kept, [...stretch, label]] : kept;
    redraw({ marks: all.sort((a, b) => a[0] - b[0]), selection: null, cursor: stretch[1] });
  };
  const onTap = (at) =>
    redraw({
      selection: selection ? tapped(selection, at) : (markAt(at)?.slice(0, 2) ?? [at, at]),
    });
  const done = () => {
    const names = marks.map((mark) => ({ ...offsetsOf(passage, mark), label: mark[2] }));
    answer({ kind: "sentence", text: textOf(passage), names, held_out });
  };
  const resting = draft.cursor === undefined ? null : [draft.cursor, draft.cursor];
  return {
    content: [
      heading(held_out ? "Mark every name and date" : "Correct the names and dates"),
      hint("Tap a name's first word and its last, then say what it is. Leave titles out.", ARROWS),
      showPassage(passage, { marks, selection, onTap }),
    ],
    actions: [
      labelActions(relabel, () => ({ disabled: !selection })),
      [
        action("Not a name", "Digit0", () => relabel(null), { disabled: !selection }),
        action("All are marked", "Enter", done, { class: "primary" }),
      ],
    ],
    onArrow: (event) => redraw({ selection: moved(passage, selection ?? resting, event) }),
  };
}

function pairScreen({ names, contexts }, _draft, answer) {
  const decide = (same) => () =>
    answer({ kind: "pair", names: names.map((name) => name.text), same });
  return {
    content: [
      hint("Do these two stand for the same thing?"),
      ...names.flatMap((name, at) => [heading(named(name)), showContext(contexts[at])]),
    ],
    actions: [
      [action("The same", "Digit1", decide(true)), action("Different", "Digit0", decide(false))],
    ],
  };
}

/** A labelled field whose text the draft keeps. */
function field(title, tag, draft) {
  const oninput = ({ target }) => Object.assign(draft, { [title]: target.value });
  const input = element(tag, { dir: "auto", lang: data.language, spellcheck: "false", oninput });
  input.value = draft[title] ?? "";
  return element("label", {}, title, input);
}

function monthsScreen(_question, draft, answer) {
  const months = Array.from({ length: 12 }, (_, at) =>
    new Date(2000, at).toLocaleString("en", { month: "long" }),
  );
  const done = () => answer({ kind: "months", months: months.map((month) => draft[month] ?? "") });
  return {
    content: [
      heading(`The months in ${data.language_name}`),
      hint("Put commas between several spellings. Leave out what you do not know."),
      element(
        "div",
        { class: "months" },
        months.map((month) => field(month, "input", draft)),
      ),
    ],
    actions: [[action("Done", "Enter", done, { class: "primary" })]],
  };
}

function titlesScreen(_question, draft, answer) {
  const done = () => answer({ kind: "titles", titles: draft.Titles ?? "" });
  return {
    content: [
      heading("Words that come before a person's name"),
      hint(
        `Such as Mr, Mrs, Dr, President, Chief or Pastor, in ${data.language_name}. Put commas between them.`,
      ),
      field("Titles", "textarea", draft),
    ],
    actions: [[action("Done", "Enter", done, { class: "primary" })]],
  };
}

const SCREENS = {
  name: nameScreen,
  sentence: sentenceScreen,
  pair: pairScreen,
  months: monthsScreen,
  titles: titlesScreen,
};
