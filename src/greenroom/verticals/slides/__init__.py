"""Slide decks."""

from greenroom.verticals.slides.deck import Deck


class Slides:
    document = Deck
