import numpy as np

from sal_ros.simulation.shutter import Shutter


def test_the_lookout_is_quick_from_a_motions_start_and_slow_at_rest():
    frames = []
    shutter = Shutter(lambda: frames.append(now))
    for now in np.arange(0, 20, 0.02):
        shutter.follow(now, [0.0, float(5.5 < now < 7)])
    during = [5.5, *(time for time in frames if 5.5 < time < 7.1)]
    assert np.diff(during).max() < 0.1 and during[-1] > 7
    assert sum(time > 10 for time in frames) in (9, 10)
