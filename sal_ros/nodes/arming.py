"""A person's hand on the guard's `enable` service, which no line of dialogue can reach."""

from std_srvs.srv import SetBool

from sal_ros.errors import RobotFailedError
from sal_ros.nodes.client import Client

PATIENCE = 10.0


def switch(client: Client, armed: bool) -> str:
    """Arm or disarm the robot, and return the guard's answer."""
    enable = client.node.create_client(SetBool, "enable")
    try:
        client.wait(enable.service_is_ready, PATIENCE, "the guard")
        answer = enable.call_async(SetBool.Request(data=armed))
        client.wait(answer.done, PATIENCE, "the guard")
    except RobotFailedError:
        client.check()
        return "The guard did not answer, so I cannot tell whether the robot is armed."
    finally:
        # A request that a cut link has held up must not arm the robot when nobody expects it.
        client.node.destroy_client(enable)
    return str(answer.result().message)
