"""Run the benchmarks: `python benchmarks/run.py`, or name some sections to run only those.

Every other file here whose name does not start with an underscore is a section. It has a
function `run()` that prints its figures, usually through `_measure.report`.
"""

import argparse
import importlib
import os
import platform
import sys
import time
from pathlib import Path

import _measure

HERE = Path(__file__).resolve().parent


def main() -> int:
    known = sorted(path.stem for path in HERE.glob("[!_]*.py") if path.stem != "run")
    parser = argparse.ArgumentParser(description="Measure the package against its targets.")
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(known)} (default: all)")
    chosen = parser.parse_args().sections or known
    if unknown := [name for name in chosen if name not in known]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(known)}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    for name in chosen:
        section, start = importlib.import_module(name), time.perf_counter()
        print(f"\n{name}: {(section.__doc__ or '').partition(chr(10))[0]}", flush=True)
        section.run()
        print(f"  ({time.perf_counter() - start:.0f} s)")
    print(f"\nMissed: {'; '.join(_measure.missed)}" if _measure.missed else "\nNo target missed.")
    return 1 if _measure.missed else 0


if __name__ == "__main__":
    sys.exit(main())
