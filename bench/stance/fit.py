"""`python -m bench.stance.fit` rebuilds the judge's weights from the tuning set.

It is a multinomial logistic regression on the signs of each reply.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.stance import TUNING, cast_of, rows_of
from greenroom.rooms.stance import judge, reply

LABELS = ("none", *judge.KINDS)
STEPS, MOMENTUM, DECAY = 200, 0.9, 1e-3
# A sign is left out if it is seen less often than this, or if no weight of it is as large as this.
RAREST, LIGHTEST = 3, 10
# Most replies in a real room take no stance, and each one that is misread posts a notice.
ORDINARY_COUNTS_FOR = 2


class Example(NamedTuple):
    signs: list[str]
    label: int
    counts_for: int


def examples(rows: Iterable[dict[str, Any]]) -> Iterator[Example]:
    for row in rows:
        cast, target = cast_of(row)
        counts_for = ORDINARY_COUNTS_FOR if row.get("kind") == "ordinary" else 1
        for case in reply.cases(row["text"], cast[0], cast):
            if case.target == target.id:
                yield Example(sorted(case.signs), LABELS.index(row["label"]), counts_for)


def fitted(known: list[Example]) -> dict[str, list[int]]:
    seen = Counter(sign for example in known for sign in example.signs)
    signs = sorted(sign for sign, count in seen.items() if count >= RAREST)
    weights = _descended(known, {sign: place for place, sign in enumerate(signs)})
    over_none = np.rint((weights[1:] - weights[0]).T * judge.UNIT).astype(int).tolist()
    pairs = zip(signs, over_none, strict=True)
    return {sign: row for sign, row in pairs if max(map(abs, row)) >= LIGHTEST}


def _descended(known: list[Example], columns: dict[str, int]) -> NDArray[np.float64]:
    held = [(n, columns[s]) for n, each in enumerate(known) for s in each.signs if s in columns]
    row, column = np.array(held).T
    truth = np.eye(len(LABELS))[[each.label for each in known]].T
    share = np.array([each.counts_for for each in known]) / sum(each.counts_for for each in known)
    weights, speed = np.zeros((2, len(LABELS), len(columns)))
    for _ in range(STEPS):
        scores = np.array([np.bincount(row, each[column], len(known)) for each in weights])
        odds = np.exp(scores - scores.max(axis=0))
        errors = (odds / odds.sum(axis=0) - truth) * share
        slope = np.array([np.bincount(column, each[row], len(columns)) for each in errors])
        speed = MOMENTUM * speed + slope + DECAY * weights
        weights = weights - speed
    return np.asarray(weights)


def main() -> None:
    weights = fitted(list(examples(rows_of(TUNING))))
    lines = ("\t".join([sign, *map(str, row)]) + "\n" for sign, row in weights.items())
    judge.WEIGHTS.write_text("".join(lines), "utf-8", newline="\n")
    print(f"{len(weights)} signs in {judge.WEIGHTS.name}")


if __name__ == "__main__":
    main()
