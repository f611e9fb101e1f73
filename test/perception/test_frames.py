from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.perception.frames import Frame, FrameError, Intrinsics, colour_of, depth_of
from sal_ros.perception.pairing import Pairing

RGB = np.arange(24, dtype=np.uint8).reshape(2, 4, 3)


def image(pixels, encoding, padding=0):
    rows = [row.tobytes() + b"\xff" * padding for row in pixels]
    return SimpleNamespace(
        encoding=encoding,
        height=pixels.shape[0],
        width=pixels.shape[1],
        step=len(rows[0]),
        is_bigendian=pixels.dtype.byteorder == ">",
        data=b"".join(rows),
    )


@given(st.sampled_from(["rgb8", "bgr8", "rgba8", "bgra8"]), st.integers(0, 7))
def test_every_colour_encoding_gives_the_same_picture(encoding, padding):
    channels = dict(zip("rgba", [*np.moveaxis(RGB, -1, 0), RGB[..., 0]], strict=True))
    pixels = np.dstack([channels[letter] for letter in encoding[:-1]])
    assert (colour_of(image(pixels, encoding, padding)) == RGB).all()


@given(st.sampled_from("<>"), st.integers(0, 7))
def test_both_depth_encodings_give_metres(order, padding):
    metres = np.array([[0.5, 1.25], [0.0, 3.0]])
    floats = image(metres.astype(f"{order}f4"), "32FC1", padding)
    millimetres = image((1000 * metres).astype(f"{order}u2"), "16UC1", padding)
    assert (depth_of(floats) == metres).all()
    assert (depth_of(millimetres) == metres).all()


def test_an_unknown_encoding_is_named():
    with pytest.raises(FrameError, match="yuv422"):
        colour_of(image(RGB, "yuv422"))


def test_a_truncated_image_is_refused():
    short = image(RGB, "rgb8")
    short.data = short.data[:-1]
    with pytest.raises(FrameError, match="do not fill"):
        colour_of(short)


def test_depth_of_another_size_is_refused():
    with pytest.raises(FrameError, match="4x2 and the depth image 3x3"):
        Frame(RGB, np.ones((3, 3)), Intrinsics(1, 1, 0, 0))


@pytest.mark.parametrize("fx", [0, -1, float("nan")])
def test_an_uncalibrated_camera_is_refused(fx):
    with pytest.raises(FrameError, match="focal"):
        Intrinsics(fx, 500, 320, 240)


def test_images_pair_by_stamp_when_one_stream_lags_or_loses_some():
    pairing = Pairing()
    assert [pairing.add(0, stamp, f"colour {stamp}") for stamp in (1, 2, 3)] == [None] * 3
    assert pairing.add(1, 2.005, "depth 2") == ("colour 2", "depth 2")
    assert pairing.add(1, 4, "depth 4") is None
    assert pairing.add(0, 4, "colour 4") == ("colour 4", "depth 4")
