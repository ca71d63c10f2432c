"""Write the licences of the crates that are compiled into the command and the Python package.

Usage: third_party.py > crates/ngalan-cli/THIRD-PARTY.txt

It fails if a crate's licence is not one of those that pyproject.toml declares for the wheel.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import Any

import tomllib

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
APACHE = "Apache-2.0"
RULE = "=" * 100

Crate = dict[str, Any]


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_crates() -> list[Crate]:
    """Other people's crates, without those that only build or test."""
    options = ["--package=ngalan-python", "--edges=normal,no-proc-macro", "--prefix=none"]
    tree = cargo("tree", *options, *(f"--target={target}" for target in TARGETS))
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    return [c for c in crates if c["source"] and (c["name"], f"v{c['version']}") in linked]


def chosen_licences(crate: Crate, allowed: set[str]) -> set[str]:
    """One licence of each choice that the crate offers: Apache's where possible."""
    chosen = set()
    for choice in crate["license"].split(" AND "):
        offered = allowed & {name.strip("() ") for name in re.split(" OR |/", choice)}
        if not offered:
            sys.exit(f"{crate['name']} is under {choice}, which pyproject.toml does not declare")
        chosen.add(APACHE if APACHE in offered else min(offered))
    return chosen


def notices(crate: Crate, licences: set[str]) -> list[str]:
    """The texts that must go with the crate. Apache's needs no copyright line, so one serves all."""
    pattern = "NOTICE" if licences == {APACHE} else "NOTICE|LICEN[CS]E(?!-APACHE)"
    files = sorted(Path(crate["manifest_path"]).parent.iterdir())
    texts = [f.read_text(encoding="utf-8") for f in files if re.match(pattern, f.name.upper())]
    if not texts and licences == {"MIT"}:
        terms = (ROOT / "LICENSE-MIT").read_text(encoding="utf-8").split("\n\n", 1)[1]
        texts.append(f"Copyright (c) {', '.join(crate['authors'])}\n\n{terms}")
    if APACHE in licences:
        texts.append((ROOT / "LICENSE-APACHE").read_text(encoding="utf-8"))
    if not texts:
        sys.exit(f"{crate['name']} has no licence file")
    return texts


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    allowed = set(project["license"].split(" AND "))
    users = defaultdict(set)
    for crate in linked_crates():
        for text in notices(crate, chosen_licences(crate, allowed)):
            users["\n".join(map(str.rstrip, text.strip("\n").splitlines()))].add(crate["name"])
    print("The Rust crates that are compiled into ngalan. Written by scripts/third_party.py.")
    for names, text in sorted((sorted(names), text) for text, names in users.items()):
        heading = textwrap.fill(", ".join(names), len(RULE), break_on_hyphens=False)
        print("", RULE, heading, RULE, "", text, sep="\n")


if __name__ == "__main__":
    main()
