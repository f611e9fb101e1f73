"""Skills and the action `do` in a running robot."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from rclpy.action import ActionServer, CancelResponse
from std_srvs.srv import Trigger

from sal_ros.bringup.options import SimOptions
from sal_ros.bringup.robot import simulate
from sal_ros.client import connect

CALLING = """
from rclpy.action import ActionClient
from sal_interfaces.action import Do
from std_srvs.srv import Trigger

def rinse(x, node):
    tap = node.create_client(Trigger, "tap")
    tap.wait_for_service()
    if not tap.call(Trigger.Request()).success:
        motor = ActionClient(node, Do, "motor")
        motor.wait_for_server()
        motor.send_goal(Do.Goal(text=x))
"""


def options(washing, tmp_path, body):
    namespace = f"skills_{uuid.uuid4().hex[:8]}"
    places = {"skills": washing, "scene": washing / "scene.yaml", "home": tmp_path / "home"}
    return SimOptions(body=body, namespace=namespace, no_console=True, **places)


@pytest.mark.graph
def test_callers_get_their_own_results_and_a_cancel_reaches_the_labs_action(washing, tmp_path):
    from sal_interfaces.action import Do

    with (washing / "skills.py").open("a") as file:
        file.write(CALLING)
    chosen = options(washing, tmp_path, "symbolic")
    flowing, begun, cancelled = [True, False], threading.Event(), threading.Event()

    def tap(_, response):
        response.success = flowing.pop(0)
        return response

    def cancel(_):
        cancelled.set()
        return CancelResponse.ACCEPT

    with simulate(chosen) as lab, connect(chosen.namespace) as robot, ThreadPoolExecutor() as pool:
        node, heard = lab.client.node, []
        node.create_service(Trigger, "tap", tap)
        hooks = {"handle_accepted_callback": lambda _: begun.set(), "cancel_callback": cancel}
        ActionServer(node, Do, "motor", lambda _: Do.Result(), **hooks)
        washed = pool.submit(robot.do, "rinse the cup", "Ann", 60, lambda *it: heard.append(it))
        refused = pool.submit(robot.do, "rinse the piano", "Bob", 60)
        assert (washed.result().status, washed.result().said) == ("done", ("The cup is clean.",))
        assert heard[:3] == [("", step) for step in washed.result().operators]
        assert refused.result().status == "refused" and "piano" in refused.result().reason
        assert "Ann asked me" in robot.do("why did you rinse the cup?").said[0]

        client = robot._action
        sent = client.send_goal_async(Do.Goal(text="rinse the red block"))
        assert begun.wait(60)
        waiting = pool.submit(robot.do, "is the red block clean?", "", 60)
        sent.result().cancel_goal_async()
        assert sent.result().get_result().result.status == "stopped"
        assert cancelled.wait(30)
        assert waiting.result().said == ("No, the red block is not clean.",)

        robot.tell("(clean red-block)")
        wanted = ("clean", ("red", "block"))
        lab.client.wait(lambda: wanted in lab.client.believed(10), 30, "the fact")


@pytest.mark.gazebo
def test_the_drawer_really_takes_the_cup_under_the_workbench_and_out_again(washing, tmp_path):
    with simulate(options(washing, tmp_path, "gazebo")) as robot:
        turn = robot.client.say("I want the cup in the drawer and the drawer shut", 300)
        assert turn.status == "done" and ("in", "cup", "drawer") in turn.believed
        cup = robot.actual()["cup"]
        assert cup["on"] == "drawer" and cup["position"][1] > -0.1
        assert robot.client.say("rinse the cup", 300).status == "done"
        assert robot.actual()["cup"]["on"] == "sink"
