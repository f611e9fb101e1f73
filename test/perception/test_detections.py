"""A lab's detector, over ROS."""

import uuid

import pytest
import rclpy
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from rclpy.task import Future

from sal_ros.nodes.detections import subscribe_to_detections
from sal_ros.perception.describing import Detection


@pytest.mark.graph
def test_each_box_comes_with_its_likeliest_class_and_the_pictures_stamp():
    types = pytest.importorskip("vision_msgs.msg")
    boxed = types.Detection2D(results=[types.ObjectHypothesisWithPose() for _ in range(2)])
    for result, guess in zip(boxed.results, [("cup", 0.25), ("mug", 0.5)], strict=True):
        result.hypothesis.class_id, result.hypothesis.score = guess
    box = boxed.bbox
    box.center.position.x, box.center.position.y, box.size_x, box.size_y = 100.0, 50.0, 40.0, 20.0
    array, heard = types.Detection2DArray(detections=[boxed, types.Detection2D()]), Future()
    array.header.stamp.sec = 7
    with Context() as context:
        node = rclpy.create_node("lab", context=context, namespace=f"lab_{uuid.uuid4().hex[:8]}")
        subscribe_to_detections(node, "boxes", lambda *it: heard.set_result(it))
        detector = node.create_publisher(types.Detection2DArray, "boxes", 1)
        node.create_timer(0.05, lambda: detector.publish(array))
        rclpy.spin_until_future_complete(node, heard, SingleThreadedExecutor(context=context), 60)
        node.destroy_node()
    assert heard.result() == (7.0, [Detection("mug", 0.5, (80, 40, 120, 60))])
