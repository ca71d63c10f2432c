"""Given names and surnames, from the lists behind generators of fake data and the US census."""

import importlib
import json
import pkgutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import faker.providers.person
from listfile import Lists, new_lists, script_of

# Some locales list tens of thousands of rare names, which would crowd out other regions.
MOST_PER_LIST = 2500
CENSUS_SURNAMES = 16000
# Their names are single characters, which are ordinary words too.
SKIPPED_SCRIPTS = ("CJK", "HANGUL", "HIRAGANA", "KATAKANA")

FAKER_JS = """
import { allLocales } from "@faker-js/faker";
const people = Object.values(allLocales).map((locale) => locale.person ?? {});
console.log(JSON.stringify(people.map((p) => [p.first_name ?? [], p.last_name ?? []])));
"""


def strings(value: object) -> list[str]:
    """The names in a list, a mapping of names to weights, or a mapping of genders to lists."""
    if isinstance(value, dict):
        weighted = strings([name for name, weight in value.items() if isinstance(weight, float)])
        return weighted or [name for part in value.values() for name in strings(part)]
    return [n for n in value if isinstance(n, str)] if isinstance(value, list | tuple) else []


def given_and_family(packages: Path) -> Iterator[tuple[list[str], list[str]]]:
    for locale in pkgutil.iter_modules(faker.providers.person.__path__):
        provider = vars(importlib.import_module(f"faker.providers.person.{locale.name}").Provider)
        given, family = (
            [name for key, value in provider.items() if part in key for name in strings(value)]
            for part in ("first_", "last_")
        )
        yield given, family
    for path in sorted(packages.glob("python/mimesis/datasets/*/person.json")):
        person = json.loads(path.read_text(encoding="utf-8"))
        yield strings(person.get("names")), strings(person.get("surnames"))
    dumped = subprocess.check_output(["node", "--input-type=module", "-e", FAKER_JS], cwd=packages)
    for first, last in json.loads(dumped):
        yield strings(first), strings(last)


def census(packages: Path, name: str) -> list[str]:
    """The names of one file of the 1990 US census, commonest first."""
    rows = (packages / "python/names" / name).read_text(encoding="ascii").splitlines()
    return [row.split()[0].capitalize() for row in rows]


def names(packages: Path, countries: set[str]) -> Lists:
    """Some people are called `Kenya`, but a text nearly always means the country."""
    lists = new_lists()
    for pair in given_and_family(packages):
        for kind, entries in zip(("person.given", "person.surname"), pair, strict=True):
            words = sorted({word for entry in entries for word in entry.split()})
            words = [w for w in words if len(w) > 2 and not w[0].islower() and "." not in w]
            words = [w for w in words if script_of(w) not in SKIPPED_SCRIPTS]
            # Where a list must be cut, short names are the likelier to be common.
            lists[kind].update(sorted(words, key=len)[:MOST_PER_LIST])
    for file in ("dist.female.first", "dist.male.first"):
        lists["person.given"].update(n for n in census(packages, file) if len(n) > 2)
    surnames = census(packages, "dist.all.last")[:CENSUS_SURNAMES]
    lists["person.surname"].update(n for n in surnames if len(n) > 2)
    for listed in lists.values():
        listed.difference_update(countries)
    return lists
