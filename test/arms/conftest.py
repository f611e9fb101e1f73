"""Arms written for these tests, with what real URDFs have and the simulated robot's lacks."""

import io
import sys
from itertools import product

import pytest
from scipy.spatial import ConvexHull

from sal_ros import cli


def solid(size, at):
    geometry = size if size.startswith("<") else f'<box size="{size}"/>'
    return f'<collision><origin xyz="{at}"/><geometry>{geometry}</geometry></collision>'


def part(name, parent, at, axis, body="", limits=(-2.9, 2.9), speed=2.0, more=""):
    return f"""<link name="{name}_link">{body}</link>
    <joint name="{name}" type="revolute"><parent link="{parent}_link"/><child link="{name}_link"/>
    <origin xyz="{at}"/><axis xyz="{axis}"/>{more}
    <limit lower="{limits[0]}" upper="{limits[1]}" effort="9" velocity="{speed}"/></joint>"""


def arm(hand, palm, twist=True):
    """Of six joints, or without the forearm's twist of five."""
    joints = [
        part("pan", "base", "0 0 0.12", "0 0 1"),
        part("lift", "pan", "0 0 0.05", "0 1 0", solid("0.04 0.04 0.24", "0 0 0.16")),
        part("elbow", "lift", "0 0 0.32", "0 1 0", solid("0.04 0.04 0.18", "0 0 0.14")),
        part("twist", "elbow", "0 0 0", "0 0 1") if twist else "",
        part("pitch", "twist" if twist else "elbow", "0 0 0.3", "0 1 0"),
        part("roll", "pitch", "0 0 0.06", "0 0 1", palm),
    ]
    return f'<robot name="test"><link name="base_link"/>{"".join(joints)}{hand}</robot>'


def linkage(speed):
    """Two levers with pads that stay parallel, and that meet when closed."""
    mimic, pad = '<mimic joint="lever"/>', solid("0.02 0.008 0.04", "0 0 0.02")
    return "".join(
        part(*joint, (0, 0.7), speed, more)
        for *joint, more in (
            ("lever", "roll", "0 0.004 0.04", "-1 0 0", "", ""),
            ("pad", "lever", "0 0 0.06", "1 0 0", pad, mimic),
            ("other_lever", "roll", "0 -0.004 0.04", "1 0 0", "", mimic),
            ("other_pad", "other_lever", "0 0 0.06", "-1 0 0", pad, mimic),
        )
    )


def collada(boxes, unit):
    """Boxes, each by its lower and upper corner in metres, as one mesh in that unit."""
    points, faces = [], []
    for box in boxes:
        corners = list(product(*zip(*box, strict=True)))
        faces += (ConvexHull(corners).simplices + len(points)).ravel().tolist()
        points += corners
    numbers = " ".join(str(value / unit) for point in points for value in point)
    return f"""<?xml version="1.0"?>
    <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
    <asset><unit meter="{unit}"/><up_axis>Z_UP</up_axis></asset>
    <library_geometries><geometry id="g"><mesh>
      <source id="s"><float_array id="a" count="{3 * len(points)}">{numbers}</float_array>
        <technique_common><accessor source="#a" count="{len(points)}" stride="3">
        <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
        </accessor></technique_common></source>
      <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
      <triangles count="{len(faces) // 3}"><input semantic="VERTEX" source="#v" offset="0"/>
        <p>{" ".join(map(str, faces))}</p></triangles>
    </mesh></geometry></library_geometries>
    <library_visual_scenes><visual_scene id="w"><node><instance_geometry url="#g"/></node>
    </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene>
    </COLLADA>"""


PALM = solid("0.04 0.05 0.03", "0 0 0.02")
URDFS = {
    "linkage": arm(linkage(2.0), PALM),
    "slow linkage": arm(linkage(0.08), PALM),
    # The palm and the fixed jaw are one mesh, in millimetres, whose hull would fill the mouth.
    "one jaw": arm(
        part(
            "jaw",
            "roll",
            "0 0.02 0.04",
            "-1 0 0",
            solid("0.016 0.008 0.09", "0 -0.016 0.045"),
            (0, 1.6),
        ),
        solid('<mesh filename="claw.dae"/>', "0 0 0"),
        twist=False,
    ),
    "no hand": arm("", PALM),
}
DRAFTS = {}
CLAW = [((-0.02, -0.01, 0.0), (0.02, 0.04, 0.03)), ((-0.008, -0.008, 0.03), (0.008, 0.0, 0.13))]


@pytest.fixture
def write_collada():
    return lambda path, boxes, unit: path.write_text(collada(boxes, unit))


@pytest.fixture
def sal(monkeypatch, capsys):
    """Run a command in this process, and return its status and the last line of its errors."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sal_ros.cli.conversation.end_on_signals", lambda: None)
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        status = cli.run([str(argument) for argument in arguments])
        return status, capsys.readouterr().err.strip().rpartition("\n")[2]

    return run


@pytest.fixture
def urdf(tmp_path):
    def write(kind):
        (tmp_path / "claw.dae").write_text(collada(CLAW, 0.001))
        (tmp_path / "arm.urdf").write_text(URDFS[kind])
        return tmp_path / "arm.urdf"

    return write


@pytest.fixture
def drafted(sal, urdf, tmp_path):
    """The profile that `sal doctor --init` writes for one of them."""

    def draft(kind, answers=""):
        source, path = urdf(kind), tmp_path / "lab.yaml"
        if (kind, answers) not in DRAFTS:
            status, said = sal("doctor", "--init", source, path, stdin=answers)
            assert status == 0, said
            DRAFTS[kind, answers] = path.read_text()
        path.write_text(DRAFTS[kind, answers])
        return path

    return draft
