"""Write every generated list. `generate.sh` installs the packages and then runs this."""

import argparse
from pathlib import Path

import cldr
import dates
import english
import frequent
import people
import places
from listfile import write_lists


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("packages", "data", "packs"):
        parser.add_argument(folder, type=Path)
    args = parser.parse_args()

    common = english.common_words(args.packages)
    wordnet = english.wordnet(args.packages, common)
    world = args.packs / "world/lists"
    located = places.world(args.packages)
    write_lists(world / "people.lst", people.names(args.packages, located["location.country"]))
    write_lists(world / "places.lst", located)
    write_lists(world / "wordnet.lst", wordnet)
    write_lists(args.packs / "english/lists/common.lst", {"english": common})
    write_lists(args.packs / "philippines/lists/psgc.lst", places.philippines(args.packages))
    for code, lists in cldr.languages(args.packages).items():
        write_lists(args.packs / f"cldr/{code}.lst", lists)
    dates.write(args.packages, args.packs / "../../ngalan-scan/src/dates/cldr.txt")
    for code, lists in frequent.languages(args.data / "open", common).items():
        write_lists(args.packs / f"frequent/{code}.lst", lists)


if __name__ == "__main__":
    main()
