"""Rectangles on a PDF's page, in points from its lower left corner."""

from typing import NamedTuple, Self


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.top - self.bottom

    @property
    def area(self) -> float:
        return self.size[0] * self.size[1]

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.bottom - by, self.right + by, self.top + by)

    def meets(self, other: Self) -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.bottom <= other.top and other.bottom <= self.top

    def holds(self, other: Self) -> bool:
        """Give or take a point."""
        return around([self.grown(1), other]) == self.grown(1)


def clustered(boxes: list[Box], gap: float) -> list[Box]:
    clusters: list[Box] = []
    for box in boxes:
        while near := list(filter(box.grown(gap).meets, clusters)):
            clusters = [cluster for cluster in clusters if cluster not in near]
            box = around([box, *near])
        clusters.append(box)
    return clusters


def around(boxes: list[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))
