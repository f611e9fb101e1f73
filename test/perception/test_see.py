"""`sal see`, on files."""

import cv2
import numpy as np
import pytest

from sal_ros import cli

LENS = ["--intrinsics", "552.47", "552.47", "320", "240"]
STRANGERS = [
    {"name": "jug", "model": "jug", "colour": "yellow", "rests_on": "workbench", "at": [0, -0.15]},
    {"name": "can", "model": "can", "colour": "green", "rests_on": "workbench", "at": [0, 0]},
    {"name": "low", "model": "box", "colour": "red", "rests_on": "workbench", "at": [0, 0.15]},
    {"name": "high", "model": "box", "colour": "blue", "rests_on": "low"},
]


@pytest.fixture
def see(room, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    frame = room(*STRANGERS).frame()
    cv2.imwrite("colour.png", frame.rgb[..., ::-1])
    cv2.imwrite("depth.png", np.rint(1000 * frame.depth).astype(np.uint16))
    cv2.imwrite("depth.tiff", frame.depth)
    cv2.imwrite("blank.png", np.zeros((480, 640), np.uint16))
    cv2.imwrite("small.png", np.ones((48, 64), np.uint16))
    (tmp_path / "empty.png").touch()
    return lambda *arguments: (cli.run(["see", *arguments, *LENS]), *capsys.readouterr())


@pytest.mark.parametrize("depth", ["depth.png", "depth.tiff"])
def test_it_prints_a_fact_for_each_object_and_draws_them(see, depth):
    status, out, _ = see(
        "colour.png", depth, "--out", "seen.png", "--masks", "masks.png", "--no-nouns"
    )
    assert status == 0
    assert set(out.splitlines()) == {
        "(on (yellow thing) table)",
        "(on (green thing) table)",
        "(on (red thing) table)",
        "(on (blue thing) (red thing))",
    }
    assert (cv2.imread("seen.png") != cv2.imread("colour.png")).any()
    masks = cv2.imread("masks.png", cv2.IMREAD_UNCHANGED)
    assert masks.shape == (480, 640) and np.unique(masks).tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.png depth.png", "missing.png: No such file"),
        ("empty.png depth.png", "empty.png is not an image"),
        ("depth.png colour.png", "colour.png is not a depth image"),
        ("colour.png small.png", "aligned"),
        ("colour.png blank.png", "too few readings"),
        ("colour.png depth.png --out depth.png", "overwrite"),
        ("colour.png depth.png --out a.png --masks a.png", "overwrite"),
        ("colour.png depth.png --find mug", "cannot do without"),
        ("colour.png depth.png --vision-models .", "siglip2-base-patch16-224 has no config.json"),
        ("colour.png depth.png --out nowhere/seen.png", "Cannot write"),
    ],
)
def test_a_mistake_gets_one_sentence(see, arguments, cause):
    status, out, error = see(*arguments.split(), *["--no-nouns"] * ("models" not in arguments))
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
