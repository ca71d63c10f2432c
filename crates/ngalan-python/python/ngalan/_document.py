"""What tagging returns."""

from html import escape
from typing import NamedTuple

_COLOURS = {"PER": "#ffd9a8", "LOC": "#bfe5c4", "ORG": "#c5dcf7", "DATE": "#e6d3f2"}
_OTHER_COLOUR = "#e0e0e0"


class Entity(NamedTuple):
    """A name or date. Its `text` is `document.text[start:end]`."""

    start: int
    end: int
    text: str
    label: str
    score: float
    source: str


class Document(NamedTuple):
    """A text as it was given, and its entities, which are sorted and do not overlap."""

    text: str
    entities: list[Entity]

    def _repr_html_(self) -> str:
        """The text with its entities highlighted, which is how a notebook shows it."""
        parts, shown = [], 0
        for entity in self.entities:
            parts += [escape(self.text[shown : entity.start]), _highlighted(entity)]
            shown = entity.end
        parts.append(escape(self.text[shown:]))
        # The classes stop Jupyter from typesetting what stands between two dollar signs.
        return (
            '<div dir="auto" class="tex2jax_ignore mathjax_ignore" '
            f'style="white-space:pre-wrap;line-height:2">{"".join(parts)}</div>'
        )


def _highlighted(entity: Entity) -> str:
    colour = _COLOURS.get(entity.label, _OTHER_COLOUR)
    return (
        f'<mark title="{entity.score:.2f} {escape(entity.source)}" '
        f'style="background:{colour};color:#000;padding:.2em;border-radius:.2em">'
        f'{escape(entity.text)} <bdi style="font-size:.7em">{escape(entity.label)}</bdi></mark>'
    )
