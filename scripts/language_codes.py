"""Write the table of language codes that ngalan-text embeds.

Usage: language_codes.py ISO_639_3_JSON > crates/ngalan-text/data/languages.tsv

The argument is `iso_639-3.json` of the iso-codes package, read only for which codes exist.
Scripts, English names and equivalent codes come from Unicode CLDR, through Babel.
"""

import json
import sys
from pathlib import Path

from babel import Locale
from babel.core import get_global

# Where CLDR would merge or separate codes otherwise than corpora and their users do.
CANONICAL = {
    "fil": "tgl",
    "tl": "tgl",
    "no": "nor",
    "prs": "fas",
    "pnb": "pnb",
    "twi": "twi",
}


def main() -> None:
    """Print one sorted row for each code: code, canonical code, English name."""
    iso = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["639-3"]
    long_codes: dict[str, str] = {row["alpha_2"]: row["alpha_3"] for row in iso if "alpha_2" in row}
    real = {row["alpha_3"] for row in iso}
    aliases = get_global("language_aliases")
    likely = get_global("likely_subtags")
    names = Locale("en").languages

    def cldr_code(code: str) -> str:
        return str(aliases.get(code, code)).split("_")[0]

    def canonical(code: str) -> str:
        if code in long_codes:
            return CANONICAL.get(code, long_codes[code])
        if code in CANONICAL:
            return CANONICAL[code]
        if code in long_codes.values():
            return code
        return long_codes.get(cldr_code(code), cldr_code(code))

    known = real | set(long_codes) | set(aliases) | set(likely)
    for code in sorted(code for code in known if len(code) in (2, 3) and code.isalpha()):
        if canonical(code) != code:
            print(code, canonical(code), sep="\t")
        elif len(code) == 3:
            name = names.get(code) or names.get(cldr_code(code), "")
            name = "Tagalog" if code == "tgl" else name
            print(f"{code}\t\t{name}".rstrip("\t"))


if __name__ == "__main__":
    main()
