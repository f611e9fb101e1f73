import pytest

from sal_ros.pddl.reader import read_domain
from sal_ros.resources import share


@pytest.fixture(scope="session")
def courier():
    return share() / "examples/courier"


@pytest.fixture(scope="session")
def domain(courier):
    return read_domain(courier / "domain.pddl")
