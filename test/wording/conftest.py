import pytest

from sal_ros.language import readings
from sal_ros.wording import Phrasebook, defined


@pytest.fixture
def book():
    return Phrasebook(readings)


@pytest.fixture
def teach(book):
    return lambda line, teacher="": book.define(*defined(line), teacher)
