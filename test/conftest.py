import itertools
import os
import uuid

import pytest
import qi  # noqa: F401 (it must be loaded before Pinocchio, whose Boost is another)
from hypothesis import settings

from sal_ros.network import keep_on_loopback

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

keep_on_loopback()
os.environ["OMP_NUM_THREADS"] = "1"

_DOMAINS = itertools.cycle(range(33, 66))


@pytest.fixture(autouse=True)
def apart(monkeypatch, tmp_path_factory):
    """Each test has a ROS domain of its own, and none touches the user's data."""
    monkeypatch.setenv("ROS_DOMAIN_ID", str(next(_DOMAINS)))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / uuid.uuid4().hex))
