"""What `sal solve` prints for a problem: the policy's answer, with no help and no body."""

from typing import Any

from sal_ros.decision.view import moves_a_real_thing
from sal_ros.domains.problem_file import read_problem
from sal_ros.domains.problems import one_handed
from sal_ros.domains.workbench import Workbench
from sal_ros.errors import SalError
from sal_ros.innerese import write
from sal_ros.learner.attempt import Attempt, attempt
from sal_ros.learner.policy import Policy
from sal_ros.learner.strips.policy import Plan
from sal_ros.world.possibility import impossibility


def answer(policy: Policy, line: str) -> dict[str, Any]:
    try:
        task = read_problem(line)
        assert isinstance(task.world, Workbench)
        if not task.world.satisfies(task.goal) and (flaw := impossibility(task.world, task.goal)):
            raise SalError(f"The goal is impossible: {flaw}.")
        if not task.world.grippers[1:]:
            task = one_handed(task)
        result = attempt(policy, task, allowed=moves_a_real_thing)
    except SalError as error:
        return {"solved": False, "operators": [], "reason": str(error)}
    return outcome(result)


def outcome(result: Attempt | Plan) -> dict[str, Any]:
    fields = {"solved": result.solved, "operators": [write(step) for step in result.steps]}
    return fields if result.solved else {**fields, "reason": result.reason}
