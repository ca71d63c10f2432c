"""A group of bars for each job: ngalan's rate above its peers'. Each group has its own scale."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from benchmarks.report.headlines import RIVALS
from benchmarks.report.markdown import number
from benchmarks.results import Results

TITLE = "ngalan and its peers, on one core; each job has its own scale"
WIDTH = 760
MARGIN = 20
BARS_LEFT = 200
LONGEST_BAR = 390
LINE = 19
GAP = 12
OURS, THEIRS = "#0072b2", "#999999"


def draw(results: Results) -> str:
    shapes = [_text(MARGIN, 30, TITLE, 'font-size="15" font-weight="bold"')]
    y = 30 + GAP
    for name, group in groupby(RIVALS, lambda rival: rival.row):
        figures, rivals = results.figures(name), list(group)
        if not figures:
            continue
        rates = {"ngalan": figures["ours"]} | {r.peer: figures[r.figure] for r in rivals}
        y += LINE
        shapes.append(_text(MARGIN, y, rivals[0].job, 'font-weight="bold"'))
        shapes += _bars(rates, rivals[0].unit, y + LINE)
        y += LINE * len(rates) + GAP
    height = y + GAP
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
            + f' viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="12">',
            f"<title>{TITLE}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _bars(rates: dict[str, float], unit: str, top: int) -> Iterator[str]:
    for index, (tool, rate) in enumerate(rates.items()):
        y, length = top + index * LINE, round(LONGEST_BAR * rate / max(rates.values()))
        colour, suffix = (THEIRS, "") if index else (OURS, f" {unit} a second")
        yield _text(BARS_LEFT - 8, y, tool, 'text-anchor="end"')
        yield f'<rect x="{BARS_LEFT}" y="{y - 12}" width="{length}" height="15" fill="{colour}"/>'
        yield _text(BARS_LEFT + length + 6, y, number(rate) + suffix, 'fill="#333333"')


def _text(x: int, y: int, text: str, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'
