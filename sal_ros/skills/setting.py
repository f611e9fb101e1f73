"""What a scene or a profile says that bears on a lab's skills, as a World with nothing placed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sal_ros.errors import SalError
from sal_ros.innerese import name_of, spell
from sal_ros.robot.profile import Profile
from sal_ros.skills.beliefs import state_in
from sal_ros.skills.folder import SkillsFolder
from sal_ros.world.actions import SURFACE, THING, states_after, things_in
from sal_ros.world.state import World
from sal_ros.world.things import Thing


def setting_of(
    folder: SkillsFolder,
    fixed: Iterable[tuple[str, bool]],
    movable: Iterable[str],
    facts: Sequence[str],
) -> World:
    """`fixed` has each surface's name, and whether it is a container. Raises SalError."""
    things = [Thing(id=name, name=name_of(name), fixed=True, container=it) for name, it in fixed]
    things += (Thing(id=name, name=name_of(name)) for name in movable)
    skillset = folder.skillset
    world = World().seeing(things, ())
    world = replace(world, supports=dict.fromkeys(world.movable, ""), skillset=skillset)
    for word, name in skillset.constants(world).items():
        kinds = skillset.kinds(world, name)
        if name not in world:
            raise SalError(
                f"{folder.domain} has the constant '{word}', but there is no {spell(name)}."
            )
        if {THING, SURFACE} <= kinds:
            truth = "fixed" if name in world.fixed else "movable"
            kind = skillset.domain.constants[word]
            raise SalError(f"{folder.domain} has '{word}' of type {kind}, but that is {truth}.")
    changes = [state_in(text, world) for text in facts]
    for text, fact in zip(facts, changes, strict=True):
        if strangers := [name for name in things_in(fact) if name not in world]:
            raise SalError(f"`facts` has {text}, but there is no {spell(strangers[0])}.")
    return replace(world, states=states_after((), changes))


def setting_in(folder: SkillsFolder, profile: Profile) -> World:
    """A lab's movable things are known only by their looks, or not yet at all."""
    fixed = [(surface.name, surface.rim > 0) for surface in profile.surfaces]
    domain = folder.skillset.domain
    named = [it for it, kind in domain.constants.items() if THING in domain.lineage(kind)]
    taken = {name_of(name) for name, _ in fixed}
    names = [*(look.name for look in profile.looks), *(it.replace("-", " ") for it in named)]
    movable = {name_of(name): name for name in names if name_of(name) not in taken}
    return setting_of(folder, fixed, movable.values(), profile.facts)
