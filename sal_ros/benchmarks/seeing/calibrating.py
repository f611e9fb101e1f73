"""How near `sal calibrate` comes to the true pose of Gazebo's camera."""

import tempfile
from pathlib import Path

import cv2
import numpy as np

from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.seeing.photographs import by_camera, photograph
from sal_ros.perception import sheet
from sal_ros.perception.camera_pose import Place, find_sheet
from sal_ros.simulation.layout import lay_out
from sal_ros.simulation.scene import Item, Noise, Scene

# The sheet is mounted on card, since Gazebo cannot lay down a body with no thickness.
CARD = 0.001


def sheet_model(folder: Path) -> Path:
    """An SDF model whose top bears the very picture that is printed."""
    x, y = np.array(sheet.PAGE) / 2
    page = sheet.picture().convert("RGB")
    page.reduce(2).save(folder / "sheet.png")
    (folder / "sheet.mtl").write_text("newmtl print\nKa 1 1 1\nKd 1 1 1\nmap_Kd sheet.png\n")
    corners = {(0, 0): (-x, y), (1, 0): (-x, -y), (1, 1): (x, -y), (0, 1): (x, y)}
    lines = [f"v {a} {b} {CARD / 2}\nvt {u} {v}" for (u, v), (a, b) in corners.items()]
    faces = ["vn 0 0 1", "usemtl print", "f 1/1/1 2/2/1 3/3/1", "f 1/1/1 3/3/1 4/4/1"]
    (folder / "sheet.obj").write_text("\n".join(["mtllib sheet.mtl", *lines, *faces, ""]))
    (folder / "sheet.sdf").write_text(
        "<sdf><model><link><visual><geometry><mesh><uri>sheet.obj</uri></mesh></geometry></visual>"
        f"<collision><geometry><box><size>{2 * x} {2 * y} {CARD}</size></box></geometry>"
        "</collision></link></model></sdf>"
    )
    return folder / "sheet.sdf"


def _trial(noisy: bool, seed: int) -> Record:
    rng = np.random.default_rng(seed)
    spoilt = {"depth": 0.003, "holes": 0.05, "light": (0.6, 1.4)[seed % 2]} if noisy else {}
    x, y, yaw = rng.uniform(-1, 1, 3) * (0.03, 0.08, 15)
    with tempfile.TemporaryDirectory() as folder:
        model = str(sheet_model(Path(folder)))
        item = Item(name="sheet", model=model, rests_on="workbench", at=(x, y), yaw=yaw)
        scene = Scene(objects=(item,), noise=Noise(camera_shift=0.1, camera_tilt=5, **spoilt))
        frame, true = photograph(scene, seed)
        placed = lay_out(scene, seed)["sheet"]
    x, y, z = placed.position
    found = find_sheet(frame).pose(Place((x, y, z + CARD / 2), placed.yaw))
    turn = found.rotation @ true.rotation.T
    # The stool is the part of the workspace that is furthest from the sheet.
    stool = np.array([0.45, -0.33, 0.7])
    misplaced = turn @ (stool - true.position) + found.position - stool
    return {
        "camera_mm": 1000 * float(np.linalg.norm(found.position - true.position)),
        "degrees": float(np.degrees(np.linalg.norm(cv2.Rodrigues(turn)[0]))),
        "stool_mm": 1000 * float(np.linalg.norm(misplaced)),
    }


def calibration(run: Run) -> None:
    def spread(errors: list[float]) -> str:
        return f"{np.median(errors):.2f} ({max(errors):.2f})"

    rows = (
        {
            "Camera": camera,
            "Within 5 mm": trials.proportion(lambda it: it["camera_mm"] <= 5),
            "Position (mm)": spread(trials.of("camera_mm")),
            "Rotation (degrees)": spread(trials.of("degrees")),
            "On the stool (mm)": spread(trials.of("stool_mm")),
        }
        for camera, trials in by_camera(run, "calibration", 6, _trial, quick=1).items()
    )
    run.tabulate("The camera's pose: median error (and worst)", *rows)
