"""What the robot is told about a scene: its fixed surfaces, and what the named things look like.

A lab measures the same once for its own room. Where the movable things are stays out of it.
"""

from collections.abc import Mapping

from sal_ros.documents import load
from sal_ros.resources import share
from sal_ros.robot.profile import Look, Profile, Surface
from sal_ros.simulation.layout import Placed
from sal_ros.simulation.models import BIN_WALL, MODELS, upright_shape
from sal_ros.simulation.scene import Item


def simulated_profile() -> Profile:
    """That of the robot in worlds/."""
    return load(share() / "config" / "profiles" / "simulated.yaml", Profile)


def profile_for(layout: Mapping[str, Placed], robot: Profile | None = None) -> Profile:
    """That robot's profile, or another's, completed for this scene."""
    surfaces = tuple(_surface(placed) for placed in layout.values() if placed.fixed)
    looks = [
        Look(
            name=item.name,
            model=item.model if item.model in MODELS else "",
            rgb=placed.shape.rgb,
            size=upright_shape(item).size,
            marker=item.marker,
        )
        for placed in layout.values()
        if isinstance(item := placed.piece, Item) and item.known and not placed.fixed
    ]
    # The layout's order would tell what rests on what.
    looks.sort(key=lambda look: look.name)
    profile = robot or simulated_profile()
    return profile.model_copy(update={"surfaces": surfaces, "looks": tuple(looks)})


def _surface(placed: Placed) -> Surface:
    return Surface(
        name=placed.piece.name,
        centre=placed.face,
        size=placed.face_size,
        shape="disc" if placed.shape.round else "rectangle",
        rim=placed.shape.size[2] - BIN_WALL if placed.piece.model == "bin" else 0.0,
    )
