"""Labels English news for `ngalan project`, one sentence a line, and prints CoNLL.

    python scripts/label_english.py $DATA/open/parallel/ntrex/eng.txt \\
        --articles $DATA/open/parallel/ntrex/DOCUMENT_IDS.tsv --cache bert.json > eng.conll

PER, LOC, ORG and MISC come from dslim/bert-base-NER (MIT), and DATE from patterns. The labels are
a model's; where it is unsure or contradicts itself, the tag is `?`. Needs torch and transformers.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

MODEL = "dslim/bert-base-NER"
UNKNOWN = "?"

# The probability of its label below which a name that nothing else confirms is unknown.
SURE = 0.85
# The share of an article's votes that settles a name's label.
MAJORITY = 0.65

TITLES = re.compile(
    r"(Mr|Mrs|Ms|Miss|Dr|Prof|Professor|Sir|Dame|Lord|Lady|President|Senator|Sen|Rep|Gov|Governor"
    r"|Judge|Justice|Prince|Princess|King|Queen|Pope|Rev|Father|Gen|General|Lt|Col|Sgt|Capt"
    r"|Captain|Chancellor|Minister|Secretary|Mayor|MPs?|CEO|TV|I|I'\w+|OK)\.?"
)
NATIONALITY = re.compile(r"\w+([ice]ans?|mans?|lans?|ish|ese|lsh|nch|tch|ic|ons|ards?|[ts]ern)")
# The model calls these MISC, and most corpora ORG or nothing.
ORGANISED = re.compile(
    r"Democrat|Republican|GOP|Tory|Tories|Conservative|Labour|League|Premiership|Church"
)

MONTH = (
    r"(?-i:January|February|March|April|May|June|July|August|September|October|November|December"
    r"|(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)(?: ?\.)?)"
)
WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
YEAR = r"(?:1[5-9]|20)\d\d(?:[-/]\d\d(?:\d\d)?)?"
UNIT = r"(?:day|week|weekend|fortnight|month|year|decade|century|centurie)s?"
TIME_OF_DAY = r"(?:morning|afternoon|evening|night)"
SEASON = r"(?:spring|summer|autumn|fall|winter)"
NUMBER = (
    r"(?:\d[\d,.]*|(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:-\w+)?|one|two"
    r"|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|hundred|few|several)"
)
RELATIVE = r"(?:last|next|this|past|previous|following|coming)"
CALENDAR_DATE = rf"(?:{DAY} (?:of )?{MONTH}|{MONTH} {DAY}|{MONTH})(?: (?:, |of )?{YEAR})?"
DATE = "|".join(
    [
        rf"(?:{RELATIVE} )?{WEEKDAY}(?: {TIME_OF_DAY})?(?: (?:, )?{CALENDAR_DATE})?",
        rf"(?:{RELATIVE} )?{CALENDAR_DATE}(?: {RELATIVE} year)?",
        rf"(?:today|tonight|yesterday|tomorrow)(?: {TIME_OF_DAY})?",
        rf"(?:{RELATIVE} )?{NUMBER}(?: (?:to|or) {NUMBER})? {UNIT}(?! old)(?: ago)?",
        rf"an? {UNIT} ago",
        rf"{RELATIVE} (?:{UNIT}|{TIME_OF_DAY}|{SEASON})",
        rf"(?:{SEASON} (?:of )?)?(?<![$£€] ){YEAR}s?",
        r"\d\d?(?:st|nd|rd|th) century",
    ]
)
# Corpora disagree about ages, hours and vague periods.
PERHAPS_DATE = "|".join(
    [
        rf"(?:(?:{NUMBER}|an?|recent|first|second|every|each) )?(?:{UNIT}|hours?)(?: ago| old)?",
        rf"\S+-(?:{UNIT}|hour)(?:-\S+)?|mid-{MONTH}|mid-{YEAR}s?|\d0s",
        r"\d\d?(?:[:.]\d\d)? ?[ap]\.?m\.?|\d\d?:\d\d",
        rf"{TIME_OF_DAY}|midnight|noon|christmas(?: day)?",
    ]
)

# A word piece's offsets, and the probability of each of its likelier tags.
Piece = tuple[int, int, dict[str, float]]


@dataclass
class Name:
    start: int
    end: int
    label: str
    score: float = 1.0


@dataclass
class Line:
    words: list[str]
    # For each word, the probabilities of its tags.
    tags: list[dict[str, float]]
    names: list[Name] = field(default_factory=list)

    def text(self, name: Name) -> str:
        text = " ".join(self.words[name.start : name.end])
        # A headline's capitals are the same name; an acronym is one word.
        return text.title() if text.isupper() and " " in text else text

    def is_free(self, start: int, end: int) -> bool:
        return all(name.end <= start or end <= name.start for name in self.names)


def predict(texts: list[str]) -> list[list[Piece]]:
    # Imported here so that a run from the cache needs neither package.
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForTokenClassification.from_pretrained(MODEL).eval()
    tags = model.config.id2label
    pieces: list[list[Piece]] = [[] for _ in texts]
    by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
    for first in range(0, len(texts), 16):
        batch = by_length[first : first + 16]
        inputs = tokenizer(
            [texts[index] for index in batch],
            padding=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets = inputs.pop("offset_mapping").tolist()
        with torch.inference_mode():
            rows = model(**inputs).logits.softmax(-1).tolist()
        for index, spans, probabilities in zip(batch, offsets, rows, strict=True):
            pieces[index] = [
                (
                    start,
                    end,
                    {tags[tag]: round(p, 3) for tag, p in enumerate(row) if p >= 0.005},
                )
                for (start, end), row in zip(spans, probabilities, strict=True)
                if end > start
            ]
    return pieces


def tokenise(texts: list[str], ngalan: str) -> list[list[tuple[int, int]]]:
    command = [ngalan, "tag", "--lang", "eng", "--engine", "names", "--tokens"]
    output = subprocess.run(
        [*command, "--from", "jsonl", "--to", "jsonl"],
        input="".join(json.dumps({"text": text}) + "\n" for text in texts).encode(),
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
    return [json.loads(line)["tokens"] for line in output.splitlines()]


def best(probabilities: dict[str, float]) -> str:
    return max(probabilities, key=lambda tag: probabilities[tag])


def word_tags(text: str, start: int, end: int, pieces: list[Piece]) -> dict[str, float]:
    """The model was trained on the first piece of each word, and cuts at every hyphen."""
    parts = [
        tags
        for first, last, tags in pieces
        if first < end and last > start and (first <= start or text[first - 1] in "-/")
    ]
    labels = [best(tags)[2:] for tags in parts]
    if len(set(labels)) > 1 and labels[0] != "PER":
        # As in `Florida-based`: a name and an ordinary word, which a translation will part.
        return {"B-MISC": 1.0} if set(labels) == {"", "MISC"} else {f"B-{UNKNOWN}": 1.0}
    return parts[0] if parts else {"O": 1.0}


def find_names(line: Line) -> Iterator[Name]:
    tags = [best(probabilities) for probabilities in line.tags]
    start = 0
    while start < len(tags):
        label, end = tags[start][2:], start + 1
        while label and end < len(tags) and tags[end] == f"I-{label}":
            end += 1
        kept = [
            index
            for index in range(start, end)
            if label
            and line.words[index][0].isalnum()
            and (index > start or line.words[index] != "s")
            and not (label == "PER" and TITLES.fullmatch(line.words[index]) and index + 1 < end)
        ]
        if kept:
            words = line.tags[kept[0] : kept[-1] + 1]
            score = sum(p for tags in words for tag, p in tags.items() if tag[2:] == label)
            yield Name(kept[0], kept[-1] + 1, label, score / len(words))
        start = end


def count_votes(lines: list[Line]) -> dict[str, Counter[str]]:
    """A person's full name also votes for each of its words, and outweighs a lone mention."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for line in lines:
        for name in line.names:
            if name.score >= SURE and name.label != UNKNOWN:
                votes[line.text(name)][name.label] += 1
                if name.label == "PER" and name.end - name.start > 1:
                    for word in line.words[name.start : name.end]:
                        votes[word]["PER"] += 4
            if name.start > 0 and line.words[name.start - 1].lower() in (
                "hurricane",
                "storm",
            ):
                votes[line.text(name)]["MISC"] += 4
    return votes


def winner(votes: Counter[str]) -> str:
    top = votes.most_common(1)
    return top[0][0] if top and top[0][1] >= MAJORITY * votes.total() else UNKNOWN


def reconcile(article: list[Line], corpus_votes: dict[str, Counter[str]]) -> None:
    """Gives a name one label throughout the article, including where the model missed it."""
    votes = count_votes(article)
    for line in article:
        for name in line.names:
            text = line.text(name)
            label = winner(votes[text] or corpus_votes[text])
            overall = winner(corpus_votes[text])
            if NATIONALITY.fullmatch(text) and label == "LOC" and corpus_votes[text]["MISC"]:
                label = "MISC"
            elif label == "MISC" and overall != "MISC":
                label = "LOC" if overall == "LOC" else UNKNOWN
            elif label == "MISC" and not is_surely_no_name(text, corpus_votes[text].total()):
                label = UNKNOWN
            name.label = label
        for index, word in enumerate(line.words):
            repeated = index > 0 and word[0].isupper() and not TITLES.fullmatch(word)
            if repeated and votes[word] and line.is_free(index, index + 1):
                sure = votes[word].total() > 1
                line.names.append(Name(index, index + 1, winner(votes[word]) if sure else UNKNOWN))


def is_surely_no_name(text: str, count: int) -> bool:
    """MISC is also where the model puts the single words that it does not know."""
    nationality = any(NATIONALITY.fullmatch(part) for part in text.split("-"))
    return not ORGANISED.search(text) and (" " in text or count > 4 or nationality)


def add_matches(line: Line, pattern: str, label: str) -> None:
    text = " ".join(line.words)
    for match in re.finditer(rf"(?<!\S)(?:{pattern})(?!\S)", text, re.IGNORECASE):
        start = text.count(" ", 0, match.start())
        end = start + match.group().count(" ") + 1
        if line.is_free(start, end):
            line.names.append(Name(start, end, label))


def add_doubts(line: Line, small_words: set[str], corpus_votes: dict[str, Counter[str]]) -> None:
    """Marks names that look cut off or like ordinary words, and capitals that may be names."""
    for name in line.names:
        text, last = line.text(name), line.words[name.end - 1]
        ordinary = text.lower() in small_words and corpus_votes[text].total() < 4
        if name.label != "DATE" and (ordinary or last in ("of", "in", "for", "and")):
            name.label = UNKNOWN
    for index, (word, tags) in enumerate(zip(line.words, line.tags, strict=True)):
        if word[0].isupper() and line.is_free(index, index + 1) and not TITLES.fullmatch(word):
            unfamiliar = index > 0 and line.words[index - 1][0].isalnum()
            if tags.get("O", 0.0) < 0.9 or (unfamiliar and word.lower() not in small_words):
                line.names.append(Name(index, index + 1, UNKNOWN))
        # The model sometimes changes its mind in the middle of a name.
    line.names.sort(key=lambda name: name.start)
    for left, right in zip(line.names, line.names[1:], strict=False):
        if left.end == right.start and "I-" in best(line.tags[right.start]):
            left.label = right.label = UNKNOWN


def to_conll(line: Line) -> str:
    tags = ["O"] * len(line.words)
    for name in line.names:
        for index in range(name.start, name.end):
            prefix = "B-" if index == name.start else "I-"
            tags[index] = UNKNOWN if name.label == UNKNOWN else prefix + name.label
    return "".join(f"{word}\t{tag}\n" for word, tag in zip(line.words, tags, strict=True)) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path, help="English, one sentence a line")
    parser.add_argument("--articles", type=Path, required=True, help="each line's article")
    parser.add_argument("--cache", type=Path, required=True, help="keeps the model's raw output")
    parser.add_argument("--ngalan", default="ngalan", help="the command that finds tokens")
    arguments = parser.parse_args()

    texts = arguments.text.read_text(encoding="utf-8-sig").splitlines()
    if not arguments.cache.exists():
        arguments.cache.write_text(json.dumps(predict(texts)), encoding="utf-8")
    predictions = json.loads(arguments.cache.read_text(encoding="utf-8"))
    ids = arguments.articles.read_text(encoding="utf-8-sig").splitlines()
    if not len(texts) == len(predictions) == len(ids):
        sys.exit("the text, --articles and --cache must have the same number of lines")

    lines, articles = [], defaultdict(list)
    tokens = tokenise(texts, arguments.ngalan)
    for text, spans, pieces, article in zip(texts, tokens, predictions, ids, strict=True):
        words = [text[start:end] for start, end in spans]
        line = Line(words, [word_tags(text, start, end, pieces) for start, end in spans])
        line.names = list(find_names(line))
        lines.append(line)
        articles[article].append(line)

    corpus_votes = count_votes(lines)
    for article_lines in articles.values():
        reconcile(article_lines, corpus_votes)
    small_words = {word for line in lines for word in line.words if word.islower()}
    for line in lines:
        add_matches(line, DATE, "DATE")
        add_matches(line, PERHAPS_DATE, UNKNOWN)
        add_doubts(line, small_words, corpus_votes)
    sys.stdout.buffer.write("".join(map(to_conll, lines)).encode())


if __name__ == "__main__":
    main()
