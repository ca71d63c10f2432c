"""Compares an application's annotations with GATE's own.

GATE's file has a JSON object a line, with `text` and lists of `[id, type, start, end, features]`.
Ours come from ngalan-gate's `annotate` example, so build that first.
"""

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

Annotation = list[Any]
Key = tuple[str, int, int, str]

# The grammar's input, which GATE's lists leave out after the first.
INPUT_TYPES = {"Token", "SpaceToken", "Lookup", "Sentence", "Split"}


def keys(annotations: list[Annotation], types: set[str], with_features: bool) -> Counter[Key]:
    def features(annotation: Annotation) -> str:
        # `matches` lists ids, which are each program's own. We store no null.
        kept = {k: v for k, v in annotation[4].items() if k != "matches" and v != "null"}
        return json.dumps(kept, sort_keys=True, ensure_ascii=False) if with_features else ""

    return Counter((a[1], a[2], a[3], features(a)) for a in annotations if a[1] in types)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expected", type=Path, help="GATE's output")
    parser.add_argument("application", nargs="+", help="a .gapp or .jape, and plugin folders")
    parser.add_argument("--given", help="the list to start from; by default, the bare text")
    parser.add_argument("--against", default="final", help="the list to compare with")
    parser.add_argument("--types", nargs="+", help="by default, all but the grammar's input")
    parser.add_argument("--features", action="store_true", help="features must agree too")
    parser.add_argument("--show", action="store_true", help="list each difference")
    parser.add_argument("--annotate", default="target/debug/examples/annotate")
    args = parser.parse_args()

    documents = [json.loads(line) for line in args.expected.read_bytes().splitlines()]
    requests = (
        json.dumps({"text": d["text"], "annotations": sorted(d.get(args.given, []))})
        for d in documents
    )
    command = [args.annotate, *args.application]
    run = subprocess.run(
        command, input="\n".join(requests).encode(), stdout=subprocess.PIPE, check=True
    )

    counts: Counter[str] = Counter()
    for document, line in zip(documents, run.stdout.splitlines(), strict=True):
        lists = (document[args.against], json.loads(line))
        types = set(args.types or {a[1] for found in lists for a in found} - INPUT_TYPES)
        theirs, ours = (keys(found, types, args.features) for found in lists)
        counts["same"] += (theirs & ours).total()
        for side, different in (("missing", theirs - ours), ("extra", ours - theirs)):
            counts[side] += different.total()
            for kind, start, end, features in different if args.show else ():
                text = document["text"][start:end]
                print(document.get("id"), side, kind, start, repr(text), features)

    same, missing, extra = counts["same"], counts["missing"], counts["extra"]
    print(
        f"{same} of {same + missing} found ({same / (same + missing):.2%}), {extra} extra, "
        f"F1 {200 * same / (2 * same + missing + extra):.2f}"
    )


if __name__ == "__main__":
    main()
