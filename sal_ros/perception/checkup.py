"""Whether the camera's images can be used, and show the furniture where the profile has it."""

from collections.abc import Iterator, Sequence

import numpy as np

from sal_ros.network import FRAMES
from sal_ros.perception.frames import FrameError
from sal_ros.perception.joint_history import STALE
from sal_ros.perception.lens import Lens, frame_of
from sal_ros.perception.pairing import SLOP
from sal_ros.perception.view import Pose, View
from sal_ros.robot.doctor.evidence import Arrival, Evidence, longest_gap, rate
from sal_ros.robot.doctor.findings import Finding, fail, ok, warn
from sal_ros.robot.profile import Profile, Surface

IMAGE, INFO = "sensor_msgs/msg/Image", "sensor_msgs/msg/CameraInfo"
ALIGN = "Name the depth that is aligned to colour (RealSense: align_depth.enable:=true)."
RECALIBRATE = "Measure its 'centre' and 'size' again; if they are right, run `sal calibrate`."
RELIABLY = f"Have the driver publish reliably, or run `sudo sysctl -w net.core.rmem_max={FRAMES}`."
ARRIVING = 0.5
"""The least share of a best-effort camera's images that must come, counted by its infos."""
LEVEL = 0.01
"""Metres by which a surface may be seen above or below its place."""


def check_camera(profile: Profile, evidence: Evidence) -> Iterator[Finding]:
    camera = profile.camera
    if camera.position is None and not camera.frame:
        yield fail("calibration", "The camera has no pose yet.", "Run `sal calibrate`.")
    if faults := [*_check_topics(profile, evidence)]:
        yield from faults
        return
    colours, depths, infos = map(evidence.of, (camera.colour, camera.depth, camera.info))
    yield _check_rate(colours, depths, profile.timeouts.camera)
    lossy = not all(end.reliable for end in evidence.ends(camera.colour, "publishers"))
    if lossy and (share := min(len(colours), len(depths)) / len(infos)) < ARRIVING:
        yield fail("camera", f"Only {share:.0%} of its images arrive.", RELIABLY)
    if joints := evidence.of(*profile.joint_states):
        yield _check_clock(depths, joints)
    colour, depth, info = (arrivals[-1].message for arrivals in (colours, depths, infos))
    try:
        frame = frame_of(colour, depth, info, camera.colour)
    except FrameError as error:
        remedy = ALIGN if "aligned" in str(error) else "Check the driver's settings and topics."
        yield fail("camera", str(error), remedy)
        return
    if (lens := Lens.of(info, camera.colour)).coefficients:
        yield ok("camera", f"Its lens' distortion ({lens.model}) is corrected.")
    if (info.width, info.height) != (colour.width, colour.height):
        text = f"Its info is for {info.width}x{info.height}, not {colour.width}x{colour.height}."
        yield fail("camera", text, "Name the colour image's own camera_info.")
    elif frame.blank:
        yield fail("camera", "Its picture is black, or has no depth.", "Uncover it, and add light.")
    elif camera.position is not None:
        view = View.of(frame, Pose.of_camera(camera))
        yield from (_check_surface(view, surface) for surface in profile.surfaces)
    if depth.header.frame_id != colour.header.frame_id:
        text = f"Depth is in the frame '{depth.header.frame_id}', and colour in another."
        yield warn("camera", text, ALIGN)


def _check_topics(profile: Profile, evidence: Evidence) -> Iterator[Finding]:
    camera, start = profile.camera, "Start the camera's driver."
    lookout, wide = profile.lookout, "Start the lookout's driver, or take 'lookout' out."
    for topic, type, remedy in (
        (camera.colour, IMAGE, start),
        (camera.depth, IMAGE, f"{start} {ALIGN}"),
        (camera.info, INFO, start),
        *([(lookout.depth, IMAGE, wide), (lookout.info, INFO, wide)] if lookout else []),
    ):
        if faults := [*evidence.faults("camera", topic, "publishers", type, remedy)]:
            yield from faults
        elif not evidence.of(topic):
            remedy = (
                "Check its cable. Images are often too large for a network: run the driver on "
                f"this computer, or lower its resolution. {RELIABLY}"
            )
            yield fail("camera", f"Nothing came on {evidence.full_name(topic)}.", remedy)


def _check_rate(colours: Sequence[Arrival], depths: Sequence[Arrival], timeout: float) -> Finding:
    stamps = np.array([each.stamp for each in colours])
    pairs = [each for each in depths if np.abs(stamps - each.stamp).min() <= SLOP]
    if not pairs:
        text = f"No colour and depth images are stamped within {SLOP * 1000:g} ms of each other."
        return fail("camera", text, "Have the driver pair them (RealSense: enable_sync:=true).")
    text = f"Colour and depth come in pairs at {rate(pairs):.1f} Hz."
    if len(pairs) < 2 or longest_gap(pairs) > timeout / 2:
        return warn("camera", text, f"After {timeout:g} s the guard stops: raise its frame rate.")
    return ok("camera", text)


def _check_clock(images: Sequence[Arrival], joints: Sequence[Arrival]) -> Finding:
    """By the joint states' clock, which is the only one that must agree with the camera's."""
    times, stamps = zip(*((each.time, each.stamp) for each in joints), strict=True)
    age = float(np.median([np.interp(each.time, times, stamps) - each.stamp for each in images]))
    text = f"Images arrive {abs(age):.2f} s {'after' if age > 0 else 'before'} their stamps."
    if -STALE / 2 < age < STALE:
        return ok("clocks", text)
    remedy = (
        "The camera must be on the joint states' clock: synchronise their computers with chrony, "
        "and give both drivers the same use_sim_time."
    )
    return fail("clocks", text, remedy)


def _check_surface(view: View, surface: Surface) -> Finding:
    places = surface.grid(20)
    columns, rows, _ = view.project(places)
    height, width = view.depth.shape
    framed = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    errors = view.points[rows[framed].astype(int), columns[framed].astype(int), 2]
    errors = errors[np.isfinite(errors)] - surface.centre[2]
    subject = "calibration"
    if len(errors) < len(places) / 2:
        text = f"The camera sees {len(errors) / len(places):.0%} of the {surface.name}."
        return warn(subject, text, "Point it there and calibrate, if things are to be put on it.")
    # Things, arms and a bin's walls stand above it, so the lower readings are the surface's own.
    level = float(np.quantile(errors, 0.3))
    text = (
        f"The camera sees the {surface.name} {abs(level) * 1000:.0f} mm "
        f"{'above' if level > 0 else 'below'} its place in the profile."
    )
    if abs(level) > LEVEL:
        return fail(subject, text, f"Clear it, and try again. {RECALIBRATE}")
    if (past := (errors < -2 * LEVEL).mean()) > 0.05:
        return warn(
            subject, f"{past:.0%} of the {surface.name} is not where it should be.", RECALIBRATE
        )
    return ok(subject, text)
