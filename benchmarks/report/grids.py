"""The CPU time of each feature, by interface, script and size."""

from benchmarks import texts
from benchmarks.report.markdown import absence, number, table
from benchmarks.results import Results

HEADER = ("Spanish, Latin", "Amharic, Ethiopic", "Uyghur, Arabic")
TAGGING = {
    "command": "command",
    "library/batch": "Rust, `tag_texts`",
    "library/single": "Rust, `tag` for each sentence",
    "python/batch": "Python, `pipe`",
    "python/single": "Python, a call for each sentence",
    "spacy": "spaCy component",
    "http/batch": "HTTP, in batches",
    "http/single": "HTTP, a request for each sentence",
    "spark": "Spark",
}
FEATURES = {
    "train/command": "`train`",
    "train/library": "the same, Rust",
    "train/python": "the same, Python",
    "adapt/command": "`adapt`",
    "adapt/library": "the same, Rust",
    "adapt/python": "the same, Python",
    "vectors/command": "`vectors train`",
    "project/command": "`project --onto`",
    "ipa/command": "`ipa`",
    "ipa/python": "the same, Python",
    "convert/command": "`convert`, JSONL to CoNLL",
    "eval/command": "`eval`",
    "eval/python": "the same, Python",
    "scan/command": "`scan`",
    "review/command": "`review`",
}


def tagging(results: Results, engines: list[str]) -> str:
    def rows(engine: str) -> dict[str, str]:
        return {f"tag/{engine}/{interface}": label for interface, label in TAGGING.items()}

    return "\n\n".join(_grid(results, f"`--engine {engine}`", rows(engine)) for engine in engines)


def features(results: Results) -> str:
    gate = [
        (label, _cell(results, f"gate/{interface}/latin"))
        for interface, label in TAGGING.items()
        if interface.startswith(("command", "library"))
    ]
    gate_table = table(("`--gapp`, GATE's ANNIE", "English, Latin"), gate)
    return f"{_grid(results, 'feature', FEATURES)}\n\n{gate_table}"


def _grid(results: Results, corner: str, rows: dict[str, str]) -> str:
    return table(
        (corner, *HEADER),
        (
            (label, *(_cell(results, f"{row}/{script}") for script in texts.SCRIPTS))
            for row, label in rows.items()
        ),
    )


def _cell(results: Results, start: str) -> str:
    def milliseconds(name: str) -> str:
        figures = results.figures(name)
        return number(1000 * figures["seconds"], 2) if figures else absence(results, name)

    parts = [milliseconds(f"{start}/{size}") for size in texts.SIZES]
    return "not run" if set(parts) == {"not run"} else " · ".join(parts)
