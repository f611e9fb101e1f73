import threading

import pytest
import rclpy
from rclpy.context import Context
from rclpy.event_handler import SubscriptionEventCallbacks
from rclpy.task import Future
from sensor_msgs.msg import JointState
from std_msgs.msg import Empty
from std_srvs.srv import Trigger

from sal_ros.nodes import joint_feed
from sal_ros.nodes.qos import NEWEST, STEADY
from sal_ros.nodes.spinner import Spinner


@pytest.fixture
def node():
    with Context() as context:
        node, spinner = rclpy.create_node("node", context=context), Spinner(context)
        spinner.add_node(node)
        spinner.spin_once(0)
        yield node
        spinner.shutdown()
        node.destroy_node()


def spin_until(node, condition, timeout=None):
    """With no timeout, so that a wake-up that is lost hangs the test."""
    while not condition():
        node.executor.spin_once(timeout)


def test_a_publisher_that_comes_later_with_another_qos_is_still_noticed(monkeypatch, request):
    monkeypatch.setattr("sal_ros.nodes.spinner.EVENT_PERIOD", 0.05)
    node, noticed = request.getfixturevalue("node"), []
    events = SubscriptionEventCallbacks(incompatible_qos=noticed.append)
    node.create_subscription(Empty, "topic", print, 1, event_callbacks=events)
    node.executor.spin_once(0)
    node.create_publisher(Empty, "topic", NEWEST)
    spin_until(node, lambda: noticed, 0.05)
    assert noticed[0].total_count == 1


def test_a_service_is_answered_and_a_task_resumes_when_a_callback_ends_its_wait(node):
    node.create_service(Trigger, "ask", lambda *_: Trigger.Response(message="yes"))
    client, go = node.create_client(Trigger, "ask"), Future()
    client.wait_for_service()

    async def ask():
        await go
        return (await client.call_async(Trigger.Request())).message

    task = node.executor.create_task(ask)
    node.executor.spin_once()
    threading.Thread(target=node.create_guard_condition(lambda: go.set_result(1)).trigger).start()
    spin_until(node, task.done)
    assert task.result() == "yes"


def test_what_a_callback_destroys_or_cancels_is_not_called_though_it_was_ready(node):
    called = []

    def first():
        called.append("first")
        node.destroy_subscription(subscription)
        for timer in timers:
            timer.cancel()

    subscription = node.create_subscription(Empty, "topic", called.append, 1)
    node.executor.spin_once(0)
    node.create_publisher(Empty, "topic", 1).publish(Empty())
    timers = [node.create_timer(1e-9, each, clock=STEADY) for each in (first, first)]
    node.executor._release()  # Or the old wait set, which has no timers, would be served first.
    spin_until(node, lambda: called)
    node.executor.spin_once(0)
    assert called == ["first"]
    assert not node.count_subscribers("topic")


def test_joints_at_rest_wait_to_be_polled_until_they_move_or_a_frame_needs_them(node, monkeypatch):
    felt, now = [], [0.0]
    monkeypatch.setattr(joint_feed, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    feed = joint_feed.JointFeed(node, ["joints"], lambda it: felt.append(it.stamp), every=True)
    publisher = node.create_publisher(JointState, "joints", 10)

    def wakes(second, position):
        now[0], state = second, JointState(name=["elbow"], position=[position])
        state.header.stamp.sec = second
        for _ in range(2):
            node.executor.spin_once(0)
        publisher.publish(state)
        node.executor.spin_once(0)
        return second in felt

    assert [wakes(second, 0.0) for second in (1, 2, 3, 4, 5)] == [True] * 3 + [False] * 2
    feed.catch_up(6)
    assert felt == [1, 2, 3, 4, 5]
    assert [wakes(6, 0.0), wakes(7, 0.5)] == [True, False]
    feed.poll()
    assert [wakes(8, 0.5), wakes(10, 0.5), wakes(11, 0.5)] == [True, True, False]
    feed.expect_motion()
    assert wakes(12, 0.5)
