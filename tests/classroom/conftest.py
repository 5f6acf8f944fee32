import pytest

from tests.support.classes import Class
from tests.support.lessons import staged


@pytest.fixture
def lesson(room):
    return staged(room)


@pytest.fixture
def group(lesson):
    """A class that follows the presenter."""
    return Class(lesson)
