"""The policy that a folder of skills holds."""

from sal_ros.learner.checkpoint import CheckpointError
from sal_ros.learner.strips.policy import StripsPolicy
from sal_ros.skills.folder import SkillsFolder
from sal_ros.skills.joined import joined


def policy_in(folder: SkillsFolder) -> StripsPolicy:
    """Raises CheckpointError."""
    try:
        return StripsPolicy.load(folder.policy, joined(folder.skillset))
    except CheckpointError as error:
        remedy = f"run `sal train --skills {folder.path}`"
        raise CheckpointError(f"{str(error).rstrip('.').partition(';')[0]}; {remedy}.") from error
