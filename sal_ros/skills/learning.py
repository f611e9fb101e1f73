"""Sees to it that a folder of skills has a policy that is up to date."""

import sys
from dataclasses import replace

import torch

from sal_ros.learner.strips.policy import StripsPolicy
from sal_ros.progress import stages
from sal_ros.skills import training
from sal_ros.skills.folder import SkillsFolder
from sal_ros.skills.policy import policy_in
from sal_ros.world.state import World


def learn(folder: SkillsFolder, setting: World, seed: int = 0, updates: int = 0) -> str:
    """Train and write the policy, and say in a sentence how good it is. Raises SalError."""
    torch.set_num_threads(1)
    folder.check_writable()
    recipe = replace(training.RECIPE, updates=updates or training.RECIPE.updates)
    with stages() as progress:
        policy = training.train(setting, recipe, seed, progress)
        solved, tried = training.examine(policy, setting, seed, progress)
    policy.save(folder.policy, folder.purpose(setting))
    return f"Unaided, it solves {solved} of {tried} newly drawn problems."


def learned(folder: SkillsFolder, setting: World) -> StripsPolicy:
    """The folder's policy, which is trained first if it is missing or out of date."""
    if not folder.is_trained(setting):
        folder.announce_training()
        print(learn(folder, setting), file=sys.stderr)
    return policy_in(folder)
