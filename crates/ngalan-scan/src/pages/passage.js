// Passages on the page. A stretch of one is [first word, last word], and a mark adds its label.

/** The most words shown on each side of a name on a card. */
const CONTEXT_WORDS = 12;

function textOf(passage, [first, last] = [0, passage.words.length - 1]) {
  const words = passage.words.slice(first, last + 1);
  return words.map(([gap, word], at) => (at ? gap + word : word)).join("");
}

/** A stretch in code points of the passage's text, as answers give it. */
function offsetsOf(passage, [first, last]) {
  const length = (stretch) => [...textOf(passage, stretch)].length;
  const end = length([0, last]);
  return { start: end - length([first, last]), end };
}

function overlap(a, b) {
  return a[0] <= b[1] && b[0] <= a[1];
}

function ordered([anchor, focus]) {
  return [Math.min(anchor, focus), Math.max(anchor, focus)];
}

/** The words that a card shows of a passage. */
function surroundings(passage) {
  const [first, last] = passage.marks[0];
  return [
    Math.max(0, first - CONTEXT_WORDS),
    Math.min(passage.words.length - 1, last + CONTEXT_WORDS),
  ];
}

/** Marks cover whole words, so they never part joined letters. With `onTap`, words can be chosen. */
function showPassage(passage, { marks, shown = [0, passage.words.length - 1], selection, onTap }) {
  const line = element("p", {
    class: onTap ? "passage open" : "passage",
    lang: data.language,
    dir: passage.rtl ? "rtl" : "ltr",
  });
  if (shown[0] > 0) line.append("…");
  let parent = line;
  for (let at = shown[0]; at <= shown[1]; at++) {
    const [gap, word, latin] = passage.words[at];
    const mark = marks.find((own) => overlap(own, [at, at]));
    parent.append(gap);
    if (mark?.[0] === at) parent = line.appendChild(element("mark", { "data-label": mark[2] }));
    const isSelected = selection && overlap(ordered(selection), [at, at]);
    const attributes = {
      class: isSelected ? "word selected" : "word",
      onclick: onTap && (() => onTap(at)),
    };
    parent.append(
      element("span", attributes, word, latin && element("small", { lang: "en" }, latin)),
    );
    if (mark?.[1] === at) {
      if (mark[2]) parent.append(element("bdi", { class: "tag", lang: "en" }, labelName(mark[2])));
      parent = line;
    }
  }
  if (shown[1] < passage.words.length - 1) line.append(" …");
  return line;
}

/** The selection after an arrow key, which moves the way it points and with Shift extends. */
function moved(passage, selection, event, [first, last] = [0, passage.words.length - 1]) {
  const step = (event.code === "ArrowRight") === passage.rtl ? -1 : 1;
  const from = selection?.[1] ?? (step > 0 ? first - 1 : last + 1);
  const focus = Math.min(last, Math.max(first, from + step));
  return [event.shiftKey && selection ? selection[0] : focus, focus];
}

/** The selection after a tap: a second tap extends one word to a stretch, or lets go of it. */
function tapped(selection, at) {
  if (!selection || selection[0] !== selection[1]) return [at, at];
  return selection[0] === at ? null : [selection[0], at];
}
