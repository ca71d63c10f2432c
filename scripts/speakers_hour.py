"""Measure what an hour of a speaker's answers is worth, with gold labels as the speaker.

For each corpus: scan its training text, answer the page of `ngalan review` from the gold labels,
then scan again with those answers and with the test text as new files. The score is that of the
table's mentions in the test text, on PER, LOC and ORG. No question is about the test text.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import Any

SCORED = {"PER", "LOC", "ORG"}

Name = tuple[int, int, str]
Json = dict[str, Any]


def read_corpus(path: Path) -> list[tuple[str, list[Name]]]:
    """Each sentence's text, and its names in code points."""
    sentences = []
    for block in path.read_text("utf-8").split("\n\n"):
        text = ""
        names: list[Name] = []
        for word, *_, tag in (line.split() for line in block.split("\n") if len(line.split()) > 1):
            start, text = len(text), f"{text}{word} "
            if tag[0] == "I" and names and names[-1][1:] == (start - 1, tag[2:]):
                start = names.pop()[0]
            if tag != "O":
                names.append((start, len(text) - 1, tag[2:]))
        if text:
            sentences.append((text[:-1], names))
    return sentences


class Speaker:
    """Answers from the gold labels of the passages on the screen, and from nothing else."""

    def __init__(self, sentences: list[tuple[str, list[Name]]]) -> None:
        self.sentences = sentences

    def read(self, passage: Json) -> tuple[str, list[Name]]:
        text = "".join(gap + word for gap, word, _ in passage["words"])
        sentence, names = next(found for found in self.sentences if text in found[0])
        shift = sentence.index(text)
        moved = ((max(a - shift, 0), min(b - shift, len(text)), label) for a, b, label in names)
        return text, [name for name in moved if name[0] < name[1]]

    def judge(self, passage: Json) -> tuple[str | None, str | None]:
        """The label of the highlighted words, and the name itself if they cut it wrongly."""
        text, names = self.read(passage)
        first, last, _ = passage["marks"][0]
        end = sum(len(gap + word) for gap, word, _ in passage["words"][: last + 1])
        start = sum(len(gap + word) for gap, word, _ in passage["words"][: first + 1])
        start -= len(passage["words"][first][1])
        for a, b, label in names:
            if a < end and start < b:
                return label, None if (a, b) == (start, end) else text[a:b]
        return None, None

    def answer(self, question: Json) -> Json:
        if question["kind"] == "sentence":
            text, names = self.read(question["passage"])
            marks = [{"start": a, "end": b, "label": label} for a, b, label in names]
            held_out = question["held_out"]
            return {"kind": "sentence", "text": text, "names": marks, "held_out": held_out}
        if question["kind"] == "name":
            votes = Counter(self.judge(context) for context in question["contexts"])
            label, corrected = votes.most_common(1)[0][0]
            spellings = question["spellings"]
            return {"kind": "name", "spellings": spellings, "label": label, "corrected": corrected}
        # Gold labels do not say which names are one. Such questions still take their time.
        return {"kind": "skip"}


def write_items(path: Path, sentences: list[tuple[str, list[Name]]]) -> None:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text, _ in sentences), "utf-8")


def score(results: Path, test: list[tuple[str, list[Name]]]) -> float:
    """Exact-match F1, with each mention widened to whole words of the corpus."""
    found: dict[str, set[Name]] = {text: set() for text, _ in test}
    for line in (results / "mentions.jsonl").read_text("utf-8").split("\n")[:-1]:
        mention = json.loads(line)
        if mention["file"].endswith("test.jsonl") and mention["label"] in SCORED:
            text = test[mention["row"] - 1][0]
            start = text.rfind(" ", 0, mention["start"]) + 1
            found[text].add((start, f"{text} ".index(" ", mention["end"]), mention["label"]))
    right = sum(len(found[text] & set(names)) for text, names in test)
    gold = sum(label in SCORED for _, names in test for *_, label in names)
    return 200 * right / (gold + sum(len(found[text]) for text, _ in test))


def measure(corpus: Path, work: Path, args: argparse.Namespace) -> list[float]:
    language = corpus.name.split("-")[-1]
    train, test = (read_corpus(corpus / f"{split}.conll") for split in ("train", args.split))
    write_items(work / "train.jsonl", train)
    write_items(work / "test.jsonl", test)

    def ngalan(*arguments: str | Path) -> None:
        subprocess.run([args.ngalan, *arguments], check=True, capture_output=True)

    def scan(results: Path, *files: Path) -> None:
        ngalan("scan", *files, work / "train.jsonl", "-l", language, "-o", results, "--threads=1")

    if not (work / "first").exists():
        scan(work / "first")
    scores = []
    for condition in args.conditions:
        results, files = work / condition, [work / "test.jsonl"]
        shutil.rmtree(results, ignore_errors=True)
        shutil.copytree(work / "first", results)
        if condition != "none":
            ngalan("review", results, *(["--random"] if condition == "random" else []))
            files.append(work / f"{condition}.json")
            files[-1].write_text(answer_page(results / "review.html", Speaker(train)), "utf-8")
        scan(results, *files)
        scores.append(score(results, test))
    return scores


def answer_page(page: Path, speaker: Speaker) -> str:
    data = json.loads(re.split(r'id="data">|</script>', page.read_text("utf-8"))[1])
    answers = [
        {"question": question["id"], "time": time, **speaker.answer(question)}
        for time, question in enumerate(data["questions"])
    ]
    head = {"format": "ngalan-answers", "version": 1, "language": data["language"]}
    return json.dumps({**head, "reviewer": "gold labels", "answers": answers})


def main() -> None:
    conditions = ["none", "random", "useful"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds masakha1-amh/train.conll and so on")
    parser.add_argument("--ngalan", default="ngalan", help="the command")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="LANG")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--conditions", nargs="+", choices=conditions, default=conditions)
    parser.add_argument("--keep", type=Path, help="a folder that keeps first scans between runs")
    args = parser.parse_args()

    corpora = [path for code in args.only for path in sorted(args.data.glob(f"masakha1-{code}"))]
    if not corpora:
        parser.error(f"{args.data} holds no masakha1-* folder")
    print("corpus", *args.conditions, sep="\t")
    rows = []
    with tempfile.TemporaryDirectory() as temporary:
        for corpus in corpora:
            work = (args.keep or Path(temporary)) / corpus.name
            work.mkdir(parents=True, exist_ok=True)
            rows.append(measure(corpus, work, args))
            print(corpus.name, *(f"{f1:.1f}" for f1 in rows[-1]), sep="\t", flush=True)
    print("mean", *(f"{mean(column):.1f}" for column in zip(*rows, strict=True)), sep="\t")


if __name__ == "__main__":
    main()
