"""Times ngalan, checks its answers, and writes the figures into docs/speed.md.

Run it from the root of the checkout, on a quiet Linux machine, with benchmarks/requirements.txt
installed. It builds whatever it needs and is not given.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks import build, runner
from benchmarks.bench import OUTPUT, Bench
from benchmarks.report import page
from benchmarks.results import Results


def existing(path: str) -> Path:
    if not Path(path).exists():
        raise argparse.ArgumentTypeError(f"{path} does not exist")
    return Path(path).resolve()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("data", type=existing, metavar="DATA", help="the folder of public data")
    add("--only", nargs="+", metavar="NAME", help="such as scan, or tag/http/arabic; see --list")
    add("--list", action="store_true", help="name the rows, and run nothing")
    add("--quick", action="store_true", help="try it on tiny inputs, and leave the docs alone")
    add("--command", type=existing, help="a release build of the command")
    add("--library", type=existing, help="a release build of the example `benchmarked`")
    add("--wheel", type=existing, help="a release build of the Python package")
    add("--gapp", type=existing, help="ANNIE_with_defaults.gapp, in GATE's plugin")
    add("--stream-megabytes", type=int, default=50, metavar="N", help="[default: %(default)s]")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    # The peers' numerical libraries read these when they are imported.
    os.environ.update({f"{name}_NUM_THREADS": "1" for name in ("OMP", "MKL", "OPENBLAS", "BLIS")})
    with tempfile.TemporaryDirectory(prefix="ngalan-benchmark-") as scratch:
        bench = Bench(
            data=arguments.data,
            scratch=Path(scratch),
            command=arguments.command or build.COMMAND,
            library=arguments.library or build.LIBRARY,
            gapp=arguments.gapp,
            is_quick=arguments.quick,
            stream_megabytes=arguments.stream_megabytes,
        )
        suites = runner.select(bench, arguments.only)
        names = [name for suite in suites for name in suite]
        if not names:
            sys.exit("no row has that name; --list shows them all")
        if arguments.list:
            print(*names, sep="\n")
            return 0

        parts = {part for name in names for part in name.split("/")}
        if not arguments.command:
            build.command()
        if "library" in parts and not arguments.library:
            build.library()
        if parts & {"python", "spacy", "spark"}:
            build.install(arguments.wheel or build.wheel(bench.scratch), bench.scratch / "site")

        folder = OUTPUT / "quick" if arguments.quick else OUTPUT
        results = Results(folder / "results.json")
        runner.run(suites, results)

    # A few rows alone must not blank the others in the docs.
    needed = (name for suite in runner.select(bench, None) for name in suite)
    is_whole = not arguments.quick and all(name in results.rows for name in needed)
    written = page.write(results, page.DOCS if is_whole else folder)
    failures = {name: reason for name in names if (reason := results.failure(name))}
    for name, reason in failures.items():
        print(f"FAILED {name}: {reason}", file=sys.stderr)
    print(f"{len(names) - len(failures)} of {len(names)} rows measured; see {written}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
