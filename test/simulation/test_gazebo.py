from contextlib import nullcontext

import pytest

from sal_ros.simulation.gazebo import Gazebo, GazeboError


@pytest.mark.parametrize(("reply", "moved"), [("data: true", True), ("", False)])
def test_a_move_that_gazebo_does_not_confirm_is_an_error(tmp_path, monkeypatch, reply, moved):
    (tmp_path / "gz").write_text(f"#!/bin/sh\necho '{reply}'")
    (tmp_path / "gz").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with nullcontext() if moved else pytest.raises(GazeboError, match="did not move 'jug'"):
        Gazebo(tmp_path / "world.sdf").move("jug", (0.0, 0.0, 1.0))
