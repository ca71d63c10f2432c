"""`project`, `ipa`, `convert` and `eval`."""

import json
from functools import partial

from benchmarks import clock, corpus, texts
from benchmarks.bench import Bench, Cases, Figures, require
from benchmarks.corpus import Sentence
from benchmarks.interfaces import command
from benchmarks.interfaces.job import Job
from benchmarks.texts import Source, Text

# A tenth of NTREX.
USUAL_PARALLEL_LINES = 199
# Of the names in the English, and of the words that have letters.
LEAST_PROJECTED = 0.25
LEAST_TRANSCRIBED = 0.9
# The command prints its percentages rounded.
F1_ROUNDING = 0.01


def cases(bench: Bench) -> Cases:
    for cell, source, size in texts.grid():
        yield f"project/command/{cell}", partial(_project, bench, source, size)
        yield f"convert/command/{cell}", partial(_convert, bench, source, size)
        yield f"ipa/command/{cell}", partial(_ipa, bench, source, size)
        yield f"ipa/python/{cell}", partial(_ipa_in_python, bench, source, size)
        for interface in ("command", "python"):
            yield f"eval/{interface}/{cell}", partial(_eval, bench, interface, source, size)


def _project(bench: Bench, source: Source, size: str) -> Figures:
    usual = bench.scaled(USUAL_PARALLEL_LINES)
    lines = {
        "sentence": slice(texts.SENTENCE_LINE, texts.SENTENCE_LINE + 1),
        "usual": slice(usual),
        "tenfold": slice(10 * usual),
    }[size]
    english, translation = (
        Text(lang, texts.ntrex(bench, lang)[lines]) for lang in ("eng", source.lang)
    )
    blank = corpus.save(bench, (Sentence(words, ["O"] * len(words)) for words in english.tokens))
    labelled = command.tag_conll(bench, "eng", blank)
    arguments = f"eng={corpus.save(bench, labelled)}", "--onto", translation.plain(bench)

    timed = clock.best(lambda: command.run(bench, "project", *arguments, "--lang", source.lang))
    projected = corpus.parse(timed.answer)
    require(len(projected) == len(labelled), "sentences are missing")
    names, carried = (sum(len(s.spans()) for s in side) for side in (labelled, projected))
    require(carried >= int(LEAST_PROJECTED * names), f"{carried} of {names} names were carried")
    return {"words": translation.words, "seconds": timed.cpu}


def _convert(bench: Bench, source: Source, size: str) -> Figures:
    job = Job(texts.sample(bench, source, size), {"engine": "auto"})
    arguments = command.tagged_file(bench, job), "--lang", source.lang, "--to", "conll"
    timed = clock.best(lambda: command.run(bench, "convert", *arguments))
    before = [label for line in command.entities(bench, job) for *_, label in line]
    after = [label for sentence in corpus.parse(timed.answer) for *_, label in sentence.spans()]
    require(before == after, f"{len(after)} entities came of {len(before)}")
    return {"words": job.text.words, "seconds": timed.cpu}


def _ipa(bench: Bench, source: Source, size: str) -> Figures:
    text = texts.sample(bench, source, size)
    timed = clock.best(lambda: command.run(bench, "ipa", text.plain(bench), "--lang", text.lang))
    spelt = sum(any(map(str.isalpha, word)) for line in text.lines for word in line.split())
    require(timed.answer.count("\n") == len(text.lines), "lines are missing")
    require(len(timed.answer.split()) >= LEAST_TRANSCRIBED * spelt, "words are missing")
    require(tuple(timed.answer.splitlines()) != text.lines, "nothing was converted")
    return {"words": text.words, "seconds": timed.cpu}


def _ipa_in_python(bench: Bench, source: Source, size: str) -> Figures:
    from ngalan import ipa

    text = texts.sample(bench, source, size)
    # One run, because the package remembers the words that it has met.
    timed = clock.call(lambda: [ipa(line, text.lang) for line in text.lines])
    # Python trusts the spaces, and the Uyghur text quotes Chinese, which has none.
    expected = command.run(bench, "ipa", text.plain(bench), "--lang", text.lang, "--no-split")
    require(timed.answer == expected.answer.splitlines(), "it differs from the command's")
    return {"words": text.words, "seconds": timed.cpu}


def _eval(bench: Bench, interface: str, source: Source, size: str) -> Figures:
    """The rules are scored against the default engine, which gives labelled text of any size."""
    text = texts.sample(bench, source, size)
    jobs = [Job(text, {"engine": engine}) for engine in ("auto", "rules")]
    gold, predicted = (command.tagged_file(bench, job) for job in jobs)
    if interface == "command":
        cpu, _, output = clock.best(lambda: command.run(bench, "eval", gold, predicted, "--json"))
        f1 = json.loads(output)["f1"]
    else:
        from ngalan import evaluate

        cpu, _, f1 = clock.best(lambda: clock.call(lambda: evaluate(gold, predicted).overall.f1))
    expected = corpus.f1(*(command.entities(bench, job) for job in jobs))
    require(abs(f1 - expected) <= F1_ROUNDING, f"the F1 is {f1}, not {expected}")
    return {"words": text.words, "seconds": cpu}
