"""`sal train`: train a policy from rewards and a teacher's English help."""

import argparse
import hashlib
from dataclasses import replace
from pathlib import Path

import torch
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from sal_ros.documents import load
from sal_ros.domains.catalogue import DomainError, blame, load_domain
from sal_ros.domains.workbench import NAME
from sal_ros.errors import SalError
from sal_ros.learner.checkpoint import SHIPPED, load_policy, save_policy
from sal_ros.learner.curves import write_curves
from sal_ros.learner.recipe import DEFAULT, RECIPES, REWARDS_ALONE
from sal_ros.learner.strips.training import StripsRecipe, examine, train
from sal_ros.learner.training import Training
from sal_ros.learner.tutor import tutor
from sal_ros.learner.vetting import vet
from sal_ros.pddl.reader import is_pddl, problems_in, read_domain, read_problem
from sal_ros.progress import stages
from sal_ros.robot.profile import Profile
from sal_ros.simulation.scene import load_scene
from sal_ros.simulation.setting import setting_for
from sal_ros.skills.folder import SkillsFolder
from sal_ros.skills.learning import learn
from sal_ros.skills.setting import setting_in

OUT = Path("policy.safetensors")
SAVE_PERIOD = 3000
"""Steps between the saves from which an interrupted training resumes."""
CHECKS = 16
CHECK = 20
EXAMINATION = 100
"""Problems set at the end; each of the checks on the way sets fewer."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--domain", default="workbench", help="workbench (default), oil-jug, a .py or .pddl file")
    add("--problems", type=Path, metavar="DIR", help="a PDDL domain's problems to train on")
    add("--skills", type=Path, metavar="DIR", help="a lab's own skills; the policy goes in there")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--scene", type=Path, metavar="FILE", help="for --skills (default: the thesis' problem)")
    place("--profile", type=Path, metavar="FILE", help="for --skills, on a real robot")
    add("--config", choices=RECIPES, default="default", help="the network and hyperparameters")
    add("--steps", type=int, help="how many choices to make, or for PDDL how many updates")
    add("--seed", type=int, default=0)
    add("--teacher", help="'none', or a workbench policy to learn from: a file or 'shipped'")
    add("--out", type=Path, default=OUT, help="the curves go beside it")
    add("--force", action="store_true", help="replace that file if it exists")


def run(options: argparse.Namespace) -> int:
    torch.set_num_threads(1)
    if options.steps is not None and options.steps < 1:
        raise SalError("--steps must be at least 1.")
    if not 0 <= options.seed < 2**63:
        raise SalError("--seed must be from 0 to 2^63 - 1.")
    if options.skills or options.scene or options.profile:
        _train_skills(options)
        return 0
    out: Path = options.out
    if out.suffix != ".safetensors" or out.is_dir() or not out.parent.is_dir():
        raise SalError(f"--out must be a .safetensors file in an existing folder, not {out}.")
    if out.exists() and not options.force:
        raise SalError(f"{out} exists; choose another --out, or give --force.")
    if options.problems or is_pddl(Path(options.domain)):
        _train_on_pddl(options)
        return 0
    try:
        _train(_prepare(options), out)
    except Exception as error:
        if isinstance(error, SalError) or not (place := blame(options.domain, error)):
            raise
        raise DomainError(place) from error
    return 0


def _train_skills(options: argparse.Namespace) -> None:
    others = (options.domain, options.config, options.out, options.teacher, options.problems)
    if not options.skills or others != (NAME, "default", OUT, None, None):
        raise SalError("--skills DIR goes only with --scene or --profile, --steps and --seed.")
    folder = SkillsFolder(options.skills)
    if options.profile:
        setting = setting_in(folder, load(options.profile, Profile))
    else:
        setting = setting_for(folder, load_scene(options.scene))
    print(learn(folder, setting, options.seed, options.steps or 0))
    print(f"Wrote {folder.policy}.")


def _train_on_pddl(options: argparse.Namespace) -> None:
    path = Path(options.domain)
    if not (options.problems and is_pddl(path)):
        raise SalError("Give both --domain FILE.pddl and --problems DIR.")
    if options.teacher or options.config != "default":
        raise SalError("A PDDL domain has one recipe and one teacher: drop --config and --teacher.")
    domain = read_domain(path)
    problems = [read_problem(file, domain) for file in problems_in(options.problems, path)]
    recipe = StripsRecipe(updates=options.steps or StripsRecipe.updates)
    with stages() as progress:
        policy = train(problems, recipe, options.seed, progress)
        policy.save(options.out)
        solved, tried = examine(policy, problems, progress)
    print(f"Unaided, it solves {solved} of {tried} of the given problems, at their full size.")
    print(f"Wrote {options.out}.")


def _prepare(options: argparse.Namespace) -> Training:
    domain = load_domain(options.domain)
    vet(domain)
    if options.teacher == "none":
        domain = replace(domain, teacher=None)
    elif options.teacher:
        if domain.name != NAME:
            raise SalError("A policy can be the teacher only on the workbench.")
        path = SHIPPED if options.teacher == "shipped" else Path(options.teacher)
        domain = replace(domain, teacher=tutor(load_policy(path, NAME)))
    label = f"{_identity(options.domain)} {_identity(options.teacher)}"
    recipe = RECIPES[options.config]
    if recipe is DEFAULT and not domain.teacher:
        recipe = REWARDS_ALONE
    if domain.name != NAME:
        # Only on the workbench is it known that all news from afar travels along chains.
        recipe = replace(recipe, rounds=0)
    return Training(domain, recipe, options.seed, options.steps or 0, label)


def _identity(option: str | None) -> str:
    """A file goes by its content, so that no training is resumed after the file was changed."""
    is_file = option and Path(option).is_file()
    return hashlib.sha256(Path(str(option)).read_bytes()).hexdigest() if is_file else str(option)


def _train(training: Training, out: Path) -> None:
    console = Console(stderr=True)
    unfinished = out.with_suffix(".unfinished.safetensors")
    if unfinished.exists():
        training.resume(unfinished)
        console.print(f"Resuming at step {training.step:,} from {unfinished}", markup=False)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console) as bar:
        task = bar.add_task("training", total=training.steps, completed=training.step)
        period, summary = max(training.steps // CHECKS, 500), "training"
        while not training.finished:
            before = training.step
            training.run_episode()
            if training.step // period > before // period:
                summary = f"solves {training.examine(CHECK)} of {CHECK} unaided"
                if not console.is_terminal:
                    console.print(f"step {training.step:,} of {training.steps:,}: {summary}")
            bar.update(task, completed=training.step, description=summary)
            if training.step // SAVE_PERIOD > before // SAVE_PERIOD:
                training.save(unfinished)
    solved = training.examine(EXAMINATION)
    save_policy(training.policy, out)
    curves = write_curves(training.records, out)
    unfinished.unlink(missing_ok=True)
    print(f"Unaided, it solves {solved} of {EXAMINATION} newly drawn problems.")
    print(f"Wrote {out}, {curves[0]} and {curves[1]}.")
