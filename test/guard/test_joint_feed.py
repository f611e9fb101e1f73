import rclpy
from rclpy.context import Context
from rclpy.executors import SingleThreadedExecutor
from sensor_msgs.msg import JointState

from sal_ros.nodes.joint_feed import new_life, subscribe_to_joints


def test_a_busy_node_has_each_senders_newest_however_fast_the_others_are():
    with Context() as context:
        node, felt, met = rclpy.create_node("relay", context=context), [], set()
        subscribe_to_joints(node, ["states"], felt.append, lambda name, _: met.add(name))
        publisher, life = node.create_publisher(JointState, "states", 1), new_life(node)
        executor = SingleThreadedExecutor(context=context)
        executor.add_node(node)
        while not publisher.get_subscription_count():
            executor.spin_once(0.01)
        # What a 15 Hz gripper and a 500 Hz arm send while the node plans for half a second.
        for name, count in (("gripper", 7), ("arm", 250)):
            for number in range(count):
                state = JointState(name=[name], position=[float(number)])
                state.header.frame_id = life
                publisher.publish(state)
        while not felt or felt[-1].positions != {"arm": 249}:
            executor.spin_once(0.1)
        node.destroy_node()
    assert [reading.positions for reading in felt] == [{"gripper": 6}, {"arm": 249}]
    assert met == {"relay"}
