"""All that a simulated robot needs before its processes start, and the list of them."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from sal_ros.bringup.mind import mind, perception
from sal_ros.bringup.namespace import claim
from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.processes import Nodes, Process, absolute
from sal_ros.bringup.skills import learn_for_scene
from sal_ros.documents import save
from sal_ros.errors import SalError
from sal_ros.home import default_home, open_home
from sal_ros.memory.lock import claim as claim_home
from sal_ros.simulation import bindings
from sal_ros.simulation.gazebo import Gazebo
from sal_ros.simulation.layout import Placed, pinned
from sal_ros.simulation.routes import routes_for
from sal_ros.simulation.scene import OBJECT_MODELS, Noise, Scene, load_scene, save_scene

if TYPE_CHECKING:
    from sal_ros.simulation.staging import Stage


@dataclass(frozen=True)
class Simulation:
    home: Path
    processes: tuple[Process, ...]
    gazebo: Gazebo | None = None
    layout: dict[str, Placed] = field(default_factory=dict)
    stage: "Stage | None" = None


@contextmanager
def prepare(options: SimOptions) -> Iterator[Simulation]:
    """Check the options and the scene, hold the namespace and write the run's files.

    Raises SalError before anything has started.
    """
    stage, layout = None, {}
    if options.body == "symbolic" and not options.robot:
        scene = load_scene(options.scene)
    else:
        # The symbolic body does without OpenCV, Pinocchio and xacro.
        from sal_ros.simulation.staging import Stage

        stage = Stage.of(options.robot)
        scene = stage.scene(options.scene)
        layout = stage.lay_out(scene, options.seed)
    if options.skills:
        learn_for_scene(options.skills, scene)
    with claim(options.namespace), tempfile.TemporaryDirectory(prefix="sal_ros-") as temporary:
        folder = Path(temporary)
        home = open_home(options.home or default_home(options.namespace))
        claim_home(home).close()  # The memory node takes it for good.
        shared = {"home": str(home), "simulated": True, **options.shared(options.humanoid)}
        shared["skills"] = absolute(options.skills)
        own = ["skills"] if options.skills else []
        if options.robot:
            save_scene(pinned(scene, layout), folder / "scene.yaml")
        scene_file = folder / "scene.yaml" if options.robot else options.scene
        if stage is None or options.body == "symbolic":
            nodes = Nodes(options.namespace, folder, shared | {"body": "symbolic"})
            one_arm = stage is not None and len(stage.profile.arms) == 1
            body = nodes.ours(
                "symbolic_body", scene=absolute(scene_file), seed=options.seed, one_arm=one_arm
            )
            yield Simulation(home, (*mind(nodes, options), body, *map(nodes.ours, own)))
            return
        shared |= {"body": "arms", "profile": str(folder / "profile.yaml")}
        nodes = Nodes(options.namespace, folder, shared)
        # ros_gz_bridge, unlike our relay, cannot join one horizon to the next.
        horizons = options.body == "stand-in" or bool(bindings.installed())
        # Painted shapes have no nouns to be found, so only a stranger from a file is worth a model.
        nouns = any(not item.known and item.model not in OBJECT_MODELS for item in scene.objects)
        arms = perception(nodes, options, nouns), *map(nodes.ours, ("executor", *own))
        robot = (*mind(nodes, options, horizons=horizons), *arms)
        robot += (replace(nodes.ours("state_publisher"), essential=False),)
        if options.body == "stand-in":
            yield Simulation(
                home, (_stand_in(nodes, stage, scene_file, options), *robot), layout=layout
            )
            return
        gazebo = _write_world(folder, stage, layout, scene, options)
        processes = (
            Process("gazebo", gazebo.server, gazebo.server_variables),
            _bridge(nodes, stage, layout, gazebo, scene.noise, options.seed),
            *robot,
        )
        if options.gui:
            window = Process("gazebo window", gazebo.window, gazebo.variables, essential=False)
            processes += (window,)
        if options.humanoid:
            from sal_ros.bringup.humanoid import add_humanoid

            processes += add_humanoid(nodes, gazebo, scene.room, layout, options)
        yield Simulation(home, processes, gazebo, layout, stage)


def _stand_in(nodes: Nodes, stage: "Stage", scene: Path | None, options: SimOptions) -> Process:
    from sal_ros.simulation.stand_in.setup import write_profile

    write_profile(nodes.folder, scene, options.seed, stage.profile)
    body = nodes.ours("stand_in", scene=absolute(scene), seed=options.seed, speed=options.speed)
    return replace(body, restarts=False)  # A new one would put everything back.


def _write_world(
    folder: Path, stage: "Stage", layout: dict[str, Placed], scene: Scene, options: SimOptions
) -> Gazebo:
    if not shutil.which("gz"):
        raise SalError("Gazebo (`gz`) is not installed; `--body symbolic` runs without it.")
    if options.gui and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise SalError("There is no display for Gazebo's window; leave out `--gui`.")
    from sal_ros.simulation.world import write_world

    save(
        stage.told(layout).model_copy(update={"facts": scene.starting_facts}),
        folder / "profile.yaml",
    )
    return Gazebo(
        write_world(folder, layout, stage.robot, scene.noise, options.seed, options.speed)
    )


def _bridge(
    nodes: Nodes, stage: "Stage", layout: dict[str, Placed], gazebo: Gazebo, noise: Noise, seed: int
) -> Process:
    """Our relay, or ros_gz_bridge on the same file where Gazebo's Python bindings are missing."""
    from sal_ros.simulation.drawers import drawer_routes
    from sal_ros.simulation.robot_model import drives

    routes = [*routes_for(stage.profile), *drawer_routes(layout)]
    config_file = str(save(routes, nodes.folder / "routes.yaml"))
    rig = drives(stage.robot)
    if bindings.installed():
        files = {"config_file": config_file, "rig": str(save(rig, nodes.folder / "rig.yaml"))}
        flaws = {"depth_noise": noise.depth, "depth_holes": noise.holes, "seed": seed}
        return nodes.ours("relay", **files, **flaws).within(gazebo.variables)
    if not shutil.which("ros2"):
        raise SalError("Install Gazebo's Python bindings, or ROS 2 with ros_gz_bridge.")
    if noise.depth or noise.holes:
        raise SalError("The scene's depth noise needs Gazebo's Python bindings.")
    if not all(drive.direct for drive in rig):
        raise SalError("This robot needs Gazebo's Python bindings.")
    command = ("ros2", "run", "ros_gz_bridge", "bridge_node", "--ros-args")
    return nodes.process("bridge", command, config_file=config_file).within(gazebo.variables)
