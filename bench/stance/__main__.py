"""`python -m bench.stance FILE [--misses]`"""

import argparse
from pathlib import Path

from bench.stance import score


def main() -> None:
    parser = argparse.ArgumentParser(description="Score stance inference on labelled replies.")
    parser.add_argument("file", type=Path)
    parser.add_argument("--misses", action="store_true", help="list the rows that it gets wrong")
    arguments = parser.parse_args()
    whole = score(arguments.file)
    for miss in whole.misses if arguments.misses else ():
        print(f"{miss.target}: {miss.inferred}, labelled {miss.label}: {miss.text!r}")
    for name, part in {"all": whole, **whole.by_language}.items():
        rows = len(part.outcomes)
        print(f"{name}: {rows - len(part.misses)} of {rows}, {part.accuracy:.1%}")


if __name__ == "__main__":
    main()
