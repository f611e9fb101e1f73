from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from sal_ros.perception.frames import FrameError, Intrinsics
from sal_ros.perception.lens import Lens

K = np.array([[500.0, 0, 320], [0, 500, 240], [0, 0, 1]])
CORNER = np.array([[[0.5, 0.36, 1.0]]])
"""A point that a pinhole shows at column 570 and row 420."""


def info(model, d):
    p = [450.0, 0, 321, 0, 0, 450, 241, 0, 0, 0, 1, 0]
    return SimpleNamespace(distortion_model=model, d=d, k=K.ravel(), p=p)


@pytest.mark.parametrize(
    ("model", "d"),
    [
        ("plumb_bob", [-0.3, 0.1, 0.002, -0.001, 0.0]),
        ("rational_polynomial", [0.5, -2.6, 0.0, 0.0, 1.5, 0.2, -2.4, 1.4]),
        ("equidistant", [0.0, 0.0, 0.0, 0.0]),
    ],
)
def test_a_point_is_put_where_a_pinhole_would_show_it_and_its_depth_is_kept(model, d):
    project = (cv2.fisheye if model == "equidistant" else cv2).projectPoints
    column, row = project(CORNER, np.zeros(3), np.zeros(3), K, np.array(d))[0].ravel()
    assert np.hypot(column - 570, row - 420) > 15
    depth = np.full((480, 640), 2.0, np.float32)
    cv2.circle(depth, (round(column), round(row)), 4, 1.0, -1)
    straight = Lens.of(info(model, d)).straighten(depth, blending=False)
    assert np.argwhere(straight == 1.0).mean(axis=0) == pytest.approx([420, 570], abs=1)
    assert set(np.unique(straight)) <= {0.0, 1.0, 2.0}


def test_images_that_their_driver_has_straightened_are_left_alone():
    lens = Lens.of(info("plumb_bob", [-0.3, 0, 0, 0, 0]), "/camera/rgb/image_rect_color")
    assert lens == Lens(Intrinsics(450, 450, 321, 241))


@pytest.mark.parametrize(("model", "d"), [("fov", [1]), ("plumb_bob", [1]), ("", [np.nan] * 5)])
def test_a_distortion_that_cannot_be_corrected_gives_no_frame(model, d):
    with pytest.raises(FrameError, match="distortion"):
        Lens.of(info(model, d))
