"""Swap names for invented ones that look like words of the language.

Translated news names Trump and London, which lists and vectors know. Local news names people and
villages that nothing knows, and that sound like any other word. Only their context gives them away,
and the tagger learns that only if it meets such names in training. Some ordinary words are swapped
too, or it would learn that every strange word is a name.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterator

from conll import Sentence

SHARES = {"B-PER": 0.4, "B-LOC": 0.3, "O": 0.06}
SHORTEST_ORDINARY_WORD = 5
CONTEXT_LETTERS = 2
EDGE = " " * CONTEXT_LETTERS
TRIES = 30


class WordInventor:
    """A Markov chain over the letters of a language's ordinary words."""

    def __init__(self, sentences: list[Sentence], chance: random.Random) -> None:
        self.chance = chance
        self.real = {word.lower() for sentence in sentences for word, _ in sentence}
        self.next_letters: dict[str, list[str]] = defaultdict(list)
        ordinary = {word.lower() for sentence in sentences for word, tag in sentence if tag == "O"}
        for word in sorted(word for word in ordinary if word[0].isalpha()):
            padded = f"{EDGE}{word} "
            for at in range(len(word) + 1):
                self.next_letters[padded[at:][:CONTEXT_LETTERS]].append(
                    padded[at + CONTEXT_LETTERS]
                )

    def like(self, name: str) -> str:
        """A new word of about the name's length and with its capital, or else the name itself."""
        for _ in range(TRIES):
            word = EDGE
            while (letter := self.chance.choice(self.next_letters[word[-CONTEXT_LETTERS:]])) != " ":
                word += letter
            word = word.lstrip()
            if abs(len(word) - len(name)) <= 1 and word not in self.real:
                return word.capitalize() if name[0].isupper() else word
        return name


def split_prefix(word: str) -> tuple[str, str]:
    """Parts a word before its last capital, as in Zulu `uThemba`."""
    capital = max((at for at, letter in enumerate(word) if letter.isupper()), default=0)
    return word[:capital], word[capital:]


def swapped(sentences: list[Sentence], chance: random.Random) -> Iterator[Sentence]:
    """The sentences, with some people, one-word places and ordinary words replaced."""
    inventor = WordInventor(sentences, chance)
    for sentence in sentences:
        renamed, is_swapped = [], False
        for at, (word, tag) in enumerate(sentence):
            if not tag.startswith("I-"):
                is_long_place = any(after == "I-LOC" for _, after in sentence[at + 1 : at + 2])
                is_short = tag == "O" and len(word.encode()) < SHORTEST_ORDINARY_WORD
                share = 0 if is_long_place or is_short else SHARES.get(tag, 0)
                is_swapped = chance.random() < share
            prefix, stem = split_prefix(word)
            is_plain = len(stem) > 2 and stem[0].isalpha()
            renamed.append((prefix + inventor.like(stem) if is_swapped and is_plain else word, tag))
        yield renamed
