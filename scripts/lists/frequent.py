"""The frequent words and clue words of many languages, from openly licensed translations.

Clue words come from NTREX: a word that keeps appearing in the translations of the sentences that
hold `President` is a title, and the side on which names stand next to it says how it is used.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

from listfile import Lists, is_spelled, new_lists

MOST_FROM_NEWS, MOST_FROM_UDHR, MOST_FROM_DICTIONARY = 1200, 60, 6000
FUNCTION_WORDS = 40
STEMS_PER_AFFIX = 6
# Longer "words" mean that the script puts no spaces between words.
LONGEST_MEAN_WORD = 11

ENGLISH_CLUES = {
    "title": "president mr mrs ms dr senator minister judge prince princess king queen governor "
    "secretary professor captain chairman spokesman spokeswoman leader director coach mayor",
    "say": "said says told added",
    "preposition": "in",
    "conjunction": "and",
    "place_word": "city county island province town river",
    "org_word": "university party ministry bank council committee department company agency",
    "demonym": "american british chinese russian european french german english scottish welsh "
    "indonesian macedonian iranian palestinian israeli catholic muslim italian spanish",
    "date_word.relative": "yesterday today",
}


def words_of(line: str) -> list[str]:
    spaced = "".join(c if unicodedata.category(c)[0] in "LM" or c in "'’‘-" else " " for c in line)
    words = (word.strip("'’‘-") for word in unicodedata.normalize("NFC", spaced).split())
    return [word for word in words if word]


def sentences_of(path: Path) -> list[list[str]]:
    return [words_of(line) for line in path.read_text(encoding="utf-8").split("\n")]


def is_spaced(sentences: list[list[str]]) -> bool:
    lengths = [len(word) for sentence in sentences for word in sentence]
    return sum(lengths) < LONGEST_MEAN_WORD * len(lengths)


def commonest(words: Iterable[str], most: int, least: int) -> list[str]:
    counts = Counter(word for word in words if word == word.lower() and is_spelled(word))
    ranked = sorted(counts, key=lambda word: (-counts[word], word))
    return [word for word in ranked[:most] if counts[word] >= least]


class Alignment:
    """Which English word each word of a translation goes with, by Dice's coefficient."""

    def __init__(self, english: list[list[str]], translation: list[list[str]]) -> None:
        sources = [{word.lower() for word in sentence} for sentence in english]
        counts = Counter(word for source in sources for word in source)
        lines: dict[str, set[int]] = defaultdict(set)
        for number, sentence in enumerate(translation[: len(sources)]):
            for word in sentence:
                lines[word.lower()].add(number)
        self.count = {word: len(numbers) for word, numbers in lines.items()}
        self.partner: dict[str, tuple[float, str]] = {}
        for word, numbers in lines.items():
            if len(numbers) > 1:
                both = Counter(source for number in numbers for source in sources[number])
                dice = [(2 * n / (len(numbers) + counts[e]), e) for e, n in both.items() if n > 1]
                self.partner[word] = max(dice, default=(0.0, ""))

    def translations(self, english: set[str], least: float, count: int) -> set[str]:
        return {
            word
            for word, (dice, source) in self.partner.items()
            if source in english and dice >= least and self.count[word] >= count
        }


def affixes(names: set[str]) -> Lists:
    """What is left of one name when another is taken away, if that is so for many names."""
    cuts = [(name[:at], name[at:]) for name in names for at in range(1, len(name))]
    lists = new_lists()
    for kind, parts in (
        ("prefix", cuts),
        ("suffix", [(end, start) for start, end in cuts]),
    ):
        counts = Counter(affix for affix, stem in parts if stem in names and len(stem) > 2)
        lists[kind].update(affix for affix, count in counts.items() if count >= STEMS_PER_AFFIX)
    return lists


def from_news(english: list[list[str]], translation: list[list[str]], common: set[str]) -> Lists:
    lists, alignment = new_lists(), Alignment(english, translation)
    clues = {kind: set(words.split()) for kind, words in ENGLISH_CLUES.items()}
    proper = {w.lower() for s in english for w in s[1:] if w[0].isupper()} - common
    names = alignment.translations(proper.difference(*clues.values()), 0.15, 2)
    running = [word for sentence in translation for word in sentence]
    is_cased = sum(word.islower() for word in running) * 2 > len(running)
    ordinary = [word for word in running if is_cased or word not in names]
    frequent = commonest(ordinary, MOST_FROM_NEWS, 2)
    lists["function"].update(word for word in frequent[:FUNCTION_WORDS] if len(word) < 6)
    lists["common"].update(frequent)
    if not is_cased:
        lists.update(affixes(names))

    before: Counter[str] = Counter()
    after: Counter[str] = Counter()
    for sentence in translation:
        for left, right in pairwise(sentence):
            before[left.lower()] += right.lower() in names
            after[right.lower()] += left.lower() in names
    for kind, sources in clues.items():
        for word in (
            alignment.translations(sources, 0.45 if kind == "org_word" else 0.33, 4) - common
        ):
            follows = after[word] > before[word]
            side = {
                "title": ".after" if after[word] > 2 * before[word] + 2 else "",
                "place_word": ".after" if follows else ".before",
                "org_word": ".last" if follows else ".first",
            }
            lists[kind + side.get(kind, "")].add(word)
    return lists


def from_dictionary(path: Path, common: set[str]) -> list[str]:
    """The words that translate to ordinary English words, and not to names."""
    pairs = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    words = (w.lower() for w, gloss in pairs if gloss in common and gloss != w.lower())
    return commonest((word for word in words if " " not in word), MOST_FROM_DICTIONARY, 1)


def languages(data: Path, common: set[str]) -> dict[str, Lists]:
    found: dict[str, Lists] = defaultdict(new_lists)
    english = sentences_of(data / "parallel/ntrex/eng.txt")
    for path in sorted(data.glob("parallel/ntrex/???*.txt")):
        if path.stem != "eng" and is_spaced(translation := sentences_of(path)):
            for kind, words in from_news(english, translation, common).items():
                found[path.stem[:3]][kind] |= words
    for path in sorted(data.glob("text/udhr/*.txt")):
        if re.match("(?!eng)[a-z]{3}", path.stem) and is_spaced(text := sentences_of(path)):
            running = (word for sentence in text for word in sentence)
            found[path.stem[:3]]["common"].update(commonest(running, MOST_FROM_UDHR, 2))
    for path in sorted(data.glob("dict/???-eng.tsv")):
        found[path.stem[:3]]["common"].update(from_dictionary(path, common))
    return found
