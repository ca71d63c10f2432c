"""From spelling to sound."""

from functools import lru_cache
from typing import NamedTuple

from ngalan import _native


class Segment(NamedTuple):
    """A sound, and its 24 articulatory features: 1, -1, or 0 where one does not apply."""

    ipa: str
    features: dict[str, int]


def ipa(text: str, lang: str) -> str:
    """The IPA for the words between the spaces of `text`, with ∅ for a silent one."""
    return " ".join(sounds or "∅" for sounds in map(_transcriber(lang).ipa, text.split()))


def features(word: str, lang: str) -> list[Segment]:
    """The sounds of one word."""
    return [Segment(sound, dict(values)) for sound, values in _transcriber(lang).segments(word)]


@lru_cache(maxsize=16)
def _transcriber(lang: str) -> _native.Transcriber:
    return _native.Transcriber(lang)
