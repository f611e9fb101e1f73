from sal_ros.simulation.bindings import messages
from sal_ros.simulation.splicing import Splicer

MS = 1_000_000


def horizon(first, speed):
    """Ten points, 10 ms apart, whose positions count up from `first`."""
    trajectory = messages("joint_trajectory").JointTrajectory()
    for point in range(10):
        due = {"nsec": 10 * MS * point}
        trajectory.points.add(positions=[first + point], velocities=[speed], time_from_start=due)
    return trajectory


def start(trajectory):
    point = trajectory.points[0]
    return point.positions[0], point.time_from_start.nsec // MS


def test_a_late_start_is_whole_and_what_follows_is_as_late():
    sent = []
    splicer = Splicer(sent.append)
    splicer.add(horizon(0, speed=0), 1000 * MS)
    splicer.tick(1030 * MS)
    splicer.add(horizon(4, speed=1), 1040 * MS)
    splicer.tick(1060 * MS)
    assert len(sent) == 1
    splicer.tick(1095 * MS)
    assert [start(each) for each in sent] == [(0, 0), (7, 5)]


def test_a_horizon_that_is_over_leaves_its_last_point():
    sent = []
    splicer = Splicer(sent.append)
    splicer.add(horizon(0, speed=1), 1000 * MS)
    splicer.tick(9000 * MS)
    assert [start(each) for each in sent] == [(9, 0)]


def test_a_hold_goes_at_once_and_nothing_older_follows_it():
    sent = []
    splicer = Splicer(sent.append)
    splicer.add(horizon(0, speed=0), 1000 * MS)
    splicer.add(horizon(50, speed=0), 0)
    splicer.tick(1000 * MS)
    assert [start(each) for each in sent] == [(50, 0)]
