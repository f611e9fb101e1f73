from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import safetensors.torch
import torch

from sal_ros.benchmarks.learner.shortest import shortest
from sal_ros.benchmarks.learner.solving import KINDS
from sal_ros.benchmarks.thesis import AS_THE_ROBOT, train
from sal_ros.benchmarks.thesis.swaps import finds_best_plan, swap_words
from sal_ros.cli import run
from sal_ros.decision.faculty import Decision
from sal_ros.decision.lessons import Notebook
from sal_ros.domains.catalogue import OIL_JUG, oil_jug_problem, training_problem
from sal_ros.learner import checkpoint
from sal_ros.learner.attempt import attempt
from sal_ros.learner.checkpoint import SHIPPED, CheckpointError, load_policy, save_policy
from sal_ros.learner.policy import Policy
from sal_ros.learner.recipe import THESIS
from sal_ros.learner.training import Training

TUTORIAL = Path(__file__).parents[2] / "examples" / "keys.py"


def test_from_blank_it_learns_the_best_plan_and_stops_asking():
    training = train(AS_THE_ROBOT, seed=0, episodes=10)
    assert finds_best_plan(training.policy, oil_jug_problem())
    assert training.records[0].requests >= 2
    assert training.records[-1].requests == 0


def test_the_thesis_configuration_trains_and_is_saved_for_the_robot(tmp_path):
    training = Training(OIL_JUG, replace(THESIS, sampled=20), steps=12)
    before = training.policy.network.linear.weight.clone()
    training.run_episode()
    save_policy(training.policy, tmp_path / "thesis.safetensors")
    loaded = load_policy(tmp_path / "thesis.safetensors")
    assert loaded.network.linear.weight.equal(training.policy.network.linear.weight)
    assert not loaded.network.linear.weight.equal(before)
    Decision(policy=tmp_path / "thesis.safetensors")


@pytest.mark.parametrize("kind", KINDS)
def test_the_shipped_policy_solves_each_kind_of_problem(shipped, kind):
    tasks = [KINDS[kind][0](Random(seed)) for seed in range(3)]
    assert all(attempt(shipped, task).solved for task in tasks)


def test_the_shipped_policy_passes_the_thesis_swaps(shipped):
    assert all(map(all, swap_words(shipped).values()))


def test_the_search_agrees_with_a_search_of_everything():
    def exhaustive(task):
        frontier, seen, length = [task.world], set(), 0
        while not any(world.satisfies(task.goal) for world in frontier):
            names = (*task.world.supports, *task.world.fixed)
            operators = [("pick", name) for name in names]
            operators += [
                ("place", (r, a, b)) for r in ("on", "in", "beside") for a in names for b in names
            ]
            after = {
                frozenset(w.facts): w
                for world in frontier
                for op in operators
                if not world.refusal(op)
                for w in [world.apply(op)]
            }
            frontier, length = [w for key, w in after.items() if key not in seen], length + 1
            seen |= set(after)
        return length

    rng = Random(0)
    small = [
        task
        for task in (training_problem(rng) for _ in range(100))
        if len(task.world.supports) <= 3
    ]
    assert len(small) > 10
    assert [len(shortest(it.world, it.goal)) for it in small] == list(map(exhaustive, small))


def test_an_interrupted_training_resumes_to_the_same_bytes(tmp_path, monkeypatch, capsys):
    def sal_train(name, *more):
        out = tmp_path / f"{name}.safetensors"
        return run(["train", "--domain", str(domain), "--steps", "40", "--out", str(out), *more])

    def save_then_interrupt(training, path, save=Training.save):
        save(training, path)
        raise KeyboardInterrupt

    domain = tmp_path / TUTORIAL.name
    domain.write_text(TUTORIAL.read_text())
    monkeypatch.setattr("sal_ros.cli.train.SAVE_PERIOD", 15)
    monkeypatch.setattr("sal_ros.cli.train.EXAMINATION", 2)
    assert sal_train("whole") == 0
    with monkeypatch.context() as patch:
        patch.setattr(Training, "save", save_then_interrupt)
        assert sal_train("broken") == 130
    assert sal_train("broken", "--seed", "1") == 2
    domain.write_text(TUTORIAL.read_text().replace("step_cap=30", "step_cap=20"))
    assert sal_train("broken") == 2
    domain.write_text(TUTORIAL.read_text())
    assert sal_train("broken") == 0
    assert sal_train("broken") == 2
    assert "Resuming at step" in capsys.readouterr().err
    for suffix in ("safetensors", "curves.csv"):
        whole, broken = (
            (tmp_path / f"{name}.{suffix}").read_bytes() for name in ("whole", "broken")
        )
        assert whole == broken
    assert len(list(tmp_path.iterdir())) == 7


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("x = 1", "must set DOMAIN"),
        ("x = 1\ny = x / 0", "line 2: ZeroDivisionError"),
        ("def f(:", "SyntaxError"),
        (
            TUTORIAL.read_text().replace("rng.choice(others))", "rng.chose(others))"),
            "AttributeError",
        ),
        *(
            (TUTORIAL.read_text().replace(right, wrong), complaint)
            for right, wrong, complaint in [
                ("?item", "?itme", "'itme'"),
                ("(take ?item)", "(forget ?item)", "self-referential"),
                (', "(take ?item)")', ")", "needs a comma"),
                ("step_cap=30", "step_cap=0", "at least 1"),
                ("return Task(", "return (", "must return a Task"),
                ("def satisfies", "def solves", "no 'satisfies'"),
                ("    @property\n", "", "@property"),
                ("goal in self.facts", "True", "solved already"),
                ('("door", *door)', '["door", *door]', "words or tuples"),
                ('raise RefusalError("that', 'print("that', "must return the next world"),
            ]
        ),
    ],
    ids=range(14),
)
def test_a_broken_domain_file_gets_one_sentence(tmp_path, capsys, source, complaint):
    (tmp_path / "mine.py").write_text(source)
    out = tmp_path / "mine.safetensors"
    assert run(["train", "--domain", str(tmp_path / "mine.py"), "--out", str(out)]) == 2
    assert complaint in capsys.readouterr().err


def test_a_damaged_foreign_or_newer_checkpoint_is_refused_by_name(tmp_path, monkeypatch):
    good = SHIPPED.read_bytes()
    (tmp_path / "cut").write_bytes(good[:-9])
    (tmp_path / "flipped").write_bytes(good[:-1] + bytes([good[-1] ^ 1]))
    torch.save({"weights": torch.zeros(1)}, tmp_path / "pickle")
    safetensors.torch.save_file({"weights": torch.zeros(1)}, tmp_path / "foreign")
    save_policy(Policy("keys", ["(enter ?room)"]), tmp_path / "keys")
    with monkeypatch.context() as patch:
        patch.setattr(checkpoint, "VERSION", checkpoint.VERSION + 1)
        save_policy(load_policy(), tmp_path / "newer")
    complaints = {
        "cut": "damaged",
        "flipped": "checksum",
        "pickle": "not a SAL policy",
        "foreign": "not a SAL policy",
        "keys": "a policy for 'keys'",
        "newer": "newer sal_ros",
        "missing": "no policy file",
    }
    for name, complaint in complaints.items():
        with pytest.raises(CheckpointError, match=complaint) as refusal:
            load_policy(tmp_path / name, "workbench")
        assert str(tmp_path / name) in str(refusal.value)


def test_a_policy_of_version_1_still_makes_the_choices_that_it_learned():
    notebook = Notebook(Path(__file__).parents[1] / "homes" / "3affad1", blank=False)
    policy, lessons = load_policy(notebook.weights), notebook.read()
    assert policy.recipe.rounds == 0
    assert [attempt(policy, it.task, cap=1).steps for it in lessons] == [
        (it.operator,) for it in lessons
    ]
