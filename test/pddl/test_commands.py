import json
import shutil
from functools import partial

import pytest

from sal_ros.benchmarks import pddl as benchmark
from sal_ros.benchmarks.pddl.validator import is_valid
from sal_ros.cli import run
from sal_ros.learner.checkpoint import SHIPPED
from sal_ros.learner.strips.training import StripsRecipe


def train(folder, out, steps):
    options = ["--domain", folder / "domain.pddl", "--problems", folder / "training", "--out", out]
    return run(["train", *map(str, options), "--steps", str(steps)])


def solve(folder, policy, *problems):
    options = ["--domain", folder / "domain.pddl", "--policy", policy, *problems]
    return run(["solve", *map(str, options)])


@pytest.fixture(scope="module")
def policy(courier, tmp_path_factory):
    path = tmp_path_factory.mktemp("pddl") / "courier.safetensors"
    assert train(courier, path, 200) == 0
    return path


def test_it_solves_a_larger_problem_than_it_trained_on(courier, policy, capsys):
    problem = courier / "testing/six.pddl"
    assert solve(courier, policy, problem) == 0
    answer = json.loads(capsys.readouterr().out)
    plan = answer["operators"]
    assert answer["solved"] and len(plan) <= 30
    check = partial(is_valid, courier / "domain.pddl", problem)
    assert check(plan)
    assert not check(plan[:-1])
    assert not check(plan[1:])


def test_a_bad_problem_gets_its_reason_and_the_rest_go_on(courier, policy, tmp_path, capsys):
    good = courier / "training/two.pddl"
    goals = {"typo": "(att box lab)", "never": "(shut office)", "met": "(not (laden))"}
    for name, goal in goals.items():
        text = good.read_text().replace("(and (at letter lab) (at box office))", goal)
        (tmp_path / name).write_text(text)
    assert solve(courier, policy, *(tmp_path / name for name in goals), good) == 2
    typo, never, met, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert "typo, line 4" in typo["reason"]
    assert never["reason"] == "no action can bring the goal about"
    assert met == {"solved": True, "operators": []}
    assert last["solved"]


def test_a_policy_serves_only_the_domain_that_it_learned(courier, policy, tmp_path, capsys):
    problem = courier / "training/two.pddl"
    text = (courier / "domain.pddl").read_text()
    (tmp_path / "domain.pddl").write_text(text.replace("(here hall) ", ""))
    assert solve(tmp_path, policy, problem) == 2
    assert "another version of 'courier'" in capsys.readouterr().err
    assert solve(courier, SHIPPED, problem) == 2
    assert "a policy for 'workbench'" in capsys.readouterr().err
    assert run(["solve", "--policy", str(policy), "-"]) == 2
    assert "a policy for 'PDDL domain courier'" in capsys.readouterr().err


def test_a_seed_gives_one_policy_even_from_a_problem_too_large_to_plan(courier, tmp_path):
    shutil.copy(courier / "domain.pddl", tmp_path)
    shutil.copytree(courier / "testing", tmp_path / "training")
    files = [tmp_path / "a.safetensors", tmp_path / "b.safetensors"]
    assert [train(tmp_path, file, 30) for file in files] == [0, 0]
    assert files[0].read_bytes() == files[1].read_bytes()


def test_the_benchmark_checks_the_peers_plans_too(courier, tmp_path, monkeypatch, capsys):
    peer = tmp_path / benchmark.PEER
    peer.write_text("open('sas_plan', 'w').write('(go a b)\\n; cost = 1')")
    peer.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(benchmark, "StripsRecipe", partial(StripsRecipe, updates=100))
    assert run(["bench", "pddl", str(courier), "--out", str(tmp_path)]) == 0
    report = capsys.readouterr().out
    assert "| testing | 1 of 1 | 0 |" in report
    assert "| all | 1 | 1 : 0 |" in report
