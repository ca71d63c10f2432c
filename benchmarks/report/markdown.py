"""Numbers and tables, as the page shows them."""

from collections.abc import Iterable, Sequence

from benchmarks.results import Results


def number(value: float, digits: int = 3) -> str:
    """To a few significant digits: 1,230,000, 12.3 or 0.123."""
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.0f}" if rounded >= 1000 else f"{rounded:g}"


def absence(results: Results, name: str) -> str:
    """What stands in place of a row that has no figures."""
    return "**failed**" if results.failure(name) else "not run"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
