#!/usr/bin/env python3
"""Builds the fuzzer, seeds it from the project's own files, and runs it on one parser."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "crates/ngalan-cli/tests/fixtures/format-1"
LITERAL = re.compile(r'r#"(.*?)"#|"((?:[^"\\]|\\.)*)"', re.DOTALL)


def texts(pattern: str) -> Iterator[str]:
    return (path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern)))


def literals(pattern: str) -> Iterator[str]:
    """The string literals in the Rust files that match."""
    escapes = {"n": "\n", "t": "\t", "r": "\r", "\n": ""}
    for source in texts(pattern):
        for raw, plain in LITERAL.findall(source):
            yield raw or re.sub(r"(?s)\\(.)", lambda found: escapes.get(found[1], found[1]), plain)


def answers() -> Iterator[str]:
    file = json.loads((FIXTURES / "answers.json").read_text(encoding="utf-8"))
    for some in [file["answers"], *([answer] * 2 for answer in file["answers"])]:
        yield json.dumps(file | {"answers": some}, ensure_ascii=False)


def conll() -> Iterator[str]:
    yield from literals("crates/ngalan-formats/tests/formats/conll.rs")
    yield from next(texts("examples/labelled.conll")).split("\n\n")


def jape() -> Iterator[str]:
    for literal in literals("crates/ngalan-rules/tests/rules/jape/*.rs"):
        yield literal
        yield f"Phase: P Rule: R ({literal}):x --> :x.X = {{}}"
        yield f"Phase: P Options: control = appelt Rule: R ({{Token}}):x --> {literal}"
    for grammar in texts("crates/ngalan/packs/*/grammar/*.jape"):
        head, *rules = re.sub(r"//.*", "", grammar).split("\nRule:")
        yield from (f"{head}\nRule:{rule}" for rule in rules)
    yield "MultiPhase: M Phases: a b\0Phase: A Macro: M ({Token})\0Phase: B Rule: R M --> {}"


def java() -> Iterator[str]:
    for literal in literals("crates/ngalan-gate/tests/gate/java.rs"):
        yield literal if ";" in literal else f"result = {literal};"


def model() -> Iterator[str]:
    file = (FIXTURES / "tiny.model").read_bytes()
    header = json.loads(file[8 : 8 + int.from_bytes(file[:8], "little")])
    manifest = json.loads(header["__metadata__"]["ngalan"])["model"] | {"training": None}
    for variant in [manifest, manifest | {"notes": {}}]:
        yield from (json.dumps(variant, separators=(",", ":")) + "\n" + e for e in ["", "abcdefg"])


def sounds() -> Iterator[str]:
    table = "Orth,Phon\na,a\nng,ŋ\nc,k\n"
    for rules in literals("crates/ngalan-sound/src/rewrite/tests.rs"):
        yield f"{rules}\0{table}\0{rules}"
    for kind in ["pre", "post"]:
        yield from (f"{rules}\0{table}" for rules in texts(f"crates/ngalan-sound/tables/*.{kind}"))
    yield from (f"\0{table}\0\0'" for table in texts("crates/ngalan-sound/tables/t*.csv"))


SEEDS: dict[str, Callable[[], Iterator[str]]] = {
    seeds.__name__: seeds for seeds in [answers, conll, jape, java, model, sounds]
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=SEEDS)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--replay", type=Path, metavar="FILE", help="run only this input")
    arguments = parser.parse_args()

    features = "ngalan-fuzz/harness,libfuzzer-sys/link_libfuzzer"
    subprocess.run(
        ["cargo", "build", "--workspace", "--bin", "ngalan-fuzz", "--features", features],
        cwd=ROOT,
        env=os.environ | {"RUSTC_WORKSPACE_WRAPPER": str(ROOT / "fuzz/instrument.sh")},
        check=True,
    )
    corpus = ROOT / "target/fuzz" / arguments.target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[arguments.target]()):
        (corpus / f"seed-{number}").write_text(seed, encoding="utf-8")
    command = [
        str(ROOT / "target/debug/ngalan-fuzz"),
        str(arguments.replay or corpus),
        f"-max_total_time={arguments.seconds}",
        f"-artifact_prefix={corpus}-",
        "-max_len=4096",
        "-timeout=30",
        "-print_final_stats=1",
    ]
    with tempfile.TemporaryDirectory() as folder:
        settings = {"NGALAN_FUZZ": arguments.target, "TMPDIR": folder}
        return subprocess.run(command, env=os.environ | settings, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
