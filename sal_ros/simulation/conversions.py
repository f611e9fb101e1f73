"""Gazebo's messages as ROS messages, and back."""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from builtin_interfaces.msg import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image, JointState
from std_msgs.msg import Header
from trajectory_msgs.msg import JointTrajectory

from sal_ros.simulation.bindings import messages
from sal_ros.simulation.rig import Gear

GzTrajectory = messages("joint_trajectory").JointTrajectory
ENCODINGS = {messages("image").RGB_INT8: "rgb8", messages("image").R_FLOAT32: "32FC1"}


class Conversion(NamedTuple):
    ros_type: Any
    gz_type: Any
    convert: Callable[..., Any]


def _time(time: Any) -> Time:
    return Time(sec=time.sec, nanosec=time.nsec)


def _header(header: Any) -> Header:
    frame = next((entry.value[0] for entry in header.data if entry.key == "frame_id"), "")
    return Header(stamp=_time(header.stamp), frame_id=frame)


def _clock(clock: Any) -> Clock:
    return Clock(clock=_time(clock.sim))


def _joint_state(model: Any) -> JointState:
    joints = [joint for joint in model.joint if joint.HasField("axis1")]
    return JointState(
        header=_header(model.header),
        name=[joint.name for joint in joints],
        position=[joint.axis1.position for joint in joints],
        velocity=[joint.axis1.velocity for joint in joints],
    )


def _image(image: Any) -> Image:
    return Image(
        header=_header(image.header),
        width=image.width,
        height=image.height,
        step=image.step,
        encoding=ENCODINGS[image.pixel_format_type],
        # Any other sequence would be checked byte by byte.
        data=array("B", image.data),
    )


def _camera_info(info: Any) -> CameraInfo:
    return CameraInfo(
        header=_header(info.header),
        width=info.width,
        height=info.height,
        distortion_model="plumb_bob",
        d=list(info.distortion.k),
        k=list(info.intrinsics.k),
        p=list(info.projection.p),
        r=list(info.rectification_matrix),
    )


def _trajectory(trajectory: JointTrajectory, gears: Sequence[tuple[int, Gear]]) -> Any:
    """For those joints, each of which follows the column of that index."""
    converted = GzTrajectory(joint_names=[gear.joint for _, gear in gears])
    for point in trajectory.points:
        places, speeds, due = point.positions, point.velocities, point.time_from_start
        if len(places) == len(trajectory.joint_names):
            converted.points.add(
                positions=[gear.multiplier * places[index] + gear.offset for index, gear in gears],
                velocities=[gear.multiplier * speeds[i] for i, gear in gears if i < len(speeds)],
                time_from_start={"sec": due.sec, "nsec": due.nanosec},
            )
    return converted


CONVERSIONS = {
    (
        f"{conversion.ros_type.__module__.split('.')[0]}/msg/{conversion.ros_type.__name__}",
        conversion.gz_type.DESCRIPTOR.full_name,
        direction,
    ): conversion
    for direction, conversion in (
        ("GZ_TO_ROS", Conversion(Clock, messages("clock").Clock, _clock)),
        ("GZ_TO_ROS", Conversion(JointState, messages("model").Model, _joint_state)),
        ("GZ_TO_ROS", Conversion(Image, messages("image").Image, _image)),
        ("GZ_TO_ROS", Conversion(CameraInfo, messages("camera_info").CameraInfo, _camera_info)),
        ("ROS_TO_GZ", Conversion(JointTrajectory, GzTrajectory, _trajectory)),
    )
}
