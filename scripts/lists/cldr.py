"""Months, days, countries, regions and cities in every language of the Unicode CLDR."""

import re
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import places
from babel import Locale, localedata
from babel.core import get_global
from listfile import Lists, new_lists, script_of

# The world, unions of states and test regions are not places.
NOT_PLACES = {"001", "EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"}
UNITS = ("day", "week", "month", "year")


def home_countries(code: str) -> set[str]:
    """Where the language is official, or where a tenth of the people speak it."""
    return {
        country
        for country, languages in get_global("territory_languages").items()
        for tag, facts in languages.items()
        if tag.split("_")[0] == code
        and (facts["official_status"] or facts["population_percent"] >= 10)
    }


def add_calendar(lists: Lists, locale: Locale) -> None:
    for context in ("format", "stand-alone"):
        for kind, names in (("month", locale.months), ("weekday", locale.days)):
            lists[kind].update(names[context]["wide"].values())
        short = locale.months[context]["abbreviated"].values()
        lists["month.short"].update(name.rstrip(".") for name in short)
    for unit in UNITS:
        patterns = locale._data["unit_patterns"].get(f"duration-{unit}", {}).get("long", {})
        lists["date_word.unit"].update(p.replace("{0}", "").strip() for p in patterns.values())
    lists["month.short"] -= lists["month"]


def add_places(lists: Lists, locale: Locale, packages: Path, home: set[str]) -> None:
    for code, name in locale.territories.items():
        if code not in NOT_PLACES:
            lists["location.country"].add(re.sub(r"\s*\(.*", "", name))
        elif code in ("EU", "UN"):
            lists["organization"].add(name)
    cities = (zone["city"] for zone in locale.time_zones.values() if "city" in zone)
    lists["location.major"].update(city for city in cities if len(city) > 3)
    regions = packages / f"debian/usr/share/unicode/cldr/common/subdivisions/{locale}.xml"
    if regions.exists() and len(home) < 30:
        for region in ElementTree.parse(regions).iter("subdivision"):
            if region.attrib["type"][:2].upper() in home and len(region.text or "") > 3:
                lists["location.minor"].add(region.text or "")


def languages(packages: Path) -> dict[str, Lists]:
    """The lists of each language, without what the English lists beside them already say."""
    found: dict[str, Lists] = defaultdict(new_lists)
    cities = places.towns(packages, 15000)
    for identifier in sorted(localedata.locale_identifiers()):
        locale = Locale.parse(identifier)
        if locale.territory or identifier == "root":
            continue
        lists, home = found[locale.language], home_countries(locale.language)
        add_calendar(lists, locale)
        add_places(lists, locale, packages, home)
        spoken = (name for code, name in locale.languages.items() if len(code) == 2)
        lists["demonym.language"].update(name for name in spoken if name[0].isupper())
        lists["demonym.language"] -= lists["location.country"]
        script = script_of(locale.get_language_name() or "a")
        if script not in ("LATIN", "CJK") and len(home) < 30:
            for kind, names in places.in_own_script(cities, script, home).items():
                lists[kind] |= names
    english = {entry for kind, names in found["en"].items() if "loc" in kind for entry in names}
    for code, lists in found.items():
        for kind in lists:
            if code != "en" and kind.startswith("location"):
                lists[kind] -= english
    return found
