"""What `sal solve` prints for a problem: the policy's answer, with no help and no body."""

from typing import Any

from sal_ros.decision.view import moves_a_real_thing
from sal_ros.domains.problem_file import read_problem
from sal_ros.domains.problems import one_handed
from sal_ros.domains.workbench import Workbench
from sal_ros.errors import SalError
from sal_ros.innerese import Expr, conjuncts, write
from sal_ros.learner.attempt import Attempt, attempt
from sal_ros.learner.policy import Policy
from sal_ros.learner.strips.policy import Plan
from sal_ros.world.possibility import impossibility

VERBS = ("on", "in", "beside", "holding")
"""The other relations are about positions, which a problem does not give."""


def answer(policy: Policy, line: str) -> dict[str, Any]:
    try:
        task = read_problem(line)
        assert isinstance(task.world, Workbench)
        _check_goal(task.world, task.goal)
        if not task.world.grippers[1:]:
            task = one_handed(task)
        result = attempt(policy, task, allowed=moves_a_real_thing)
    except SalError as error:
        return {"solved": False, "operators": [], "reason": str(error)}
    return outcome(result)


def outcome(result: Attempt | Plan) -> dict[str, Any]:
    fields = {"solved": result.solved, "operators": [write(step) for step in result.steps]}
    return fields if result.solved else {**fields, "reason": result.reason}


def _check_goal(world: Workbench, goal: Expr) -> None:
    foreign = [fact for fact in conjuncts(goal) if not fact or fact[0] not in VERBS]
    if (foreign or not world.satisfies(goal)) and (flaw := impossibility(world, goal)):
        raise SalError(f"The goal is impossible: {flaw}.")
    if foreign:
        raise SalError(f"A goal's facts are of {', '.join(VERBS)}, unlike {write(foreign[0])}.")
