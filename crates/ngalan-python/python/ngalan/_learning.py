"""Making models: from labelled corpora, or from raw text."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ngalan import _native
from ngalan._pipeline import require_positive
from ngalan._snapshot import StrPath

Paths = StrPath | Iterable[StrPath]
Settings = Mapping[str, bool | int | float | str]
_Files = list[tuple[str, StrPath]]

# More threads than this leave each too few sentences of a batch.
_MOST_THREADS = 8


class Plan(NamedTuple):
    """What the native half needs to train."""

    corpora: _Files
    dev: _Files
    text: _Files
    packs: _Files
    init: StrPath | None
    epochs: int | None
    seed: int
    threads: int
    settings: list[tuple[str, str]]


def train(
    corpora: Mapping[str, Paths],
    output: StrPath,
    *,
    dev: Mapping[str, Paths] | None = None,
    text: Mapping[str, Paths] | None = None,
    packs: Mapping[str, StrPath] | None = None,
    init: StrPath | None = "starter",
    epochs: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    settings: Settings | None = None,
) -> Path:
    """Train a model as `ngalan train` does, write it to `output`, and return that path.

    `corpora`, `dev` (which decides when to stop) and `text` (unlabelled) map languages to files.
    `init` is `"starter"`, a model file, or `None` for random weights.
    `settings` are those of `--set`, such as `{"dropout": 0.3}`.
    Ctrl-C raises `KeyboardInterrupt`, and nothing is written.
    """
    require_positive(epochs=epochs, threads=threads)
    plan = Plan(
        corpora=_files(corpora),
        dev=_files(dev),
        text=_files(text),
        packs=_files(packs),
        init=init,
        epochs=epochs,
        seed=seed,
        threads=min(_native.cores(), _MOST_THREADS) if threads is None else threads,
        settings=[(name, _spelt(value)) for name, value in (settings or {}).items()],
    )
    if not plan.corpora and not plan.text:
        raise ValueError("there is nothing to learn from; name at least one file")
    _native.train(plan, output)
    return Path(output)


def adapt(
    text: Paths,
    lang: str,
    output: StrPath,
    *,
    model: StrPath = "starter",
    pack: StrPath | None = None,
    seed: int = 1,
    threads: int | None = None,
    settings: Settings | None = None,
) -> Path:
    """Learn a language from files or folders of its raw text, as `ngalan adapt` does."""
    return train(
        {},
        output,
        text={lang: text},
        packs=None if pack is None else {lang: pack},
        init=model,
        seed=seed,
        threads=threads,
        settings=settings,
    )


def _files(by_language: Mapping[str, Paths] | None) -> _Files:
    if not isinstance(by_language, Mapping | None):
        raise TypeError('give files with their languages, as in {"swa": "train.conll"}')
    return [
        (lang, path)
        for lang, paths in (by_language or {}).items()
        for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]


def _spelt(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
