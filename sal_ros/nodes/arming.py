"""A person's hand on the guard's `enable` service, which no line of dialogue can reach."""

from contextlib import suppress

from std_srvs.srv import SetBool

from sal_ros.errors import RobotFailedError
from sal_ros.nodes.client import Client

ATTEMPTS = 20
PATIENCE = 1.0


def switch(client: Client, armed: bool) -> str:
    """Arm or disarm the robot, and return the guard's answer."""
    enable = client.node.create_client(SetBool, "enable")
    answers = []
    try:
        # DDS drops an answer to a caller whom the guard has not quite discovered yet.
        for _ in range(ATTEMPTS):
            with suppress(RobotFailedError):
                client.wait(enable.service_is_ready, PATIENCE, "the guard")
                answers.append(enable.call_async(SetBool.Request(data=armed)))
                client.wait(lambda: any(each.done() for each in answers), PATIENCE, "the guard")
                return str(next(each for each in answers if each.done()).result().message)
            client.check()
    finally:
        # A request that a cut link has held up must not arm the robot when nobody expects it.
        client.node.destroy_client(enable)
    return "The guard did not answer, so I cannot tell whether the robot is armed."
