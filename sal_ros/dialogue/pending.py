"""The questions that the robot asks. Each holds what to do with its answer."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.line import Line
from sal_ros.language import english, matches
from sal_ros.language.attachment import Act
from sal_ros.language.commands import destinations
from sal_ros.language.reference import fitting
from sal_ros.language.replies import is_never_mind, is_no, is_yes
from sal_ros.language.scene import Things
from sal_ros.language.tagging import verb_at

_NOT_THAT = r"(?:no )?(?:not (?:that|this) one|(?:the )?(?:other|next)(?: one)?|another one)"
_ORDINALS = ("first|1|1st|former", "second|2|2nd", "third|3|3rd", "fourth|4|4th")


def take_answer(line: Line, talk: Conversation) -> bool:
    """The first kind of utterance: the answer to the pending question, if there is one."""
    pending, talk.pending = talk.pending, None
    if pending is None:
        return False
    if pending.answer(line, talk):
        return True
    if not talk.errands.open:
        talk.agenda.clear()  # The clauses after one that was left in doubt.
    if declined := is_no(line.words) or is_never_mind(line.words):
        line.meaning = "no"
        talk.say("All right")
    return declined


@dataclass(frozen=True)
class Confirm:
    """Yes or no?"""

    then: Callable[[], None]

    def answer(self, line: Line, talk: Conversation) -> bool:
        if agreed := is_yes(line.words):
            line.meaning = "yes"
            self.then()
        return agreed


@dataclass(frozen=True)
class WhichThing:
    """Which of these things? A description, "the second" and "either" all answer it."""

    candidates: Things
    then: Callable[[Things], None]
    several: bool = False
    """Whether "both" is an answer too."""
    opening: str = "Which do you mean"

    def ask(self, talk: Conversation, first: bool = True) -> None:
        """A humanoid also points at the first of them, so that yes and no are answers too."""
        question = f"{self.opening}: {english.names(self.candidates, 'or')}?"
        if talk.bodies.humanoid:
            talk.gesture("point", self.candidates[0])
            shown = english.sentence(f"This one, {english.noun(self.candidates[0].name)}?")
            question = f"{question} {shown}" if first else shown
        talk.ask(question, self)

    def answer(self, line: Line, talk: Conversation) -> bool:
        if talk.bodies.humanoid and self._take_verdict(line, talk):
            return True
        chosen, settled = self._chosen(line, talk)
        if len(chosen) == 1 or (chosen and settled and self.several):
            self.then(chosen)
        elif chosen or is_yes(line.words):
            replace(self, candidates=chosen or self.candidates).ask(talk)
        else:
            return False
        return True

    def _take_verdict(self, line: Line, talk: Conversation) -> bool:
        """On the one that is pointed at."""
        shown, *others = self.candidates
        if is_yes(line.words) or re.fullmatch(r"(?:that|this)(?: one)?|that is it", line.gist):
            self.then((shown,))
        elif (
            others[:1] and not others[1:] and re.fullmatch(r"(?:no )?the other(?: one)?", line.gist)
        ):
            self.then((others[0],))
        elif others and (is_no(line.words) or re.fullmatch(_NOT_THAT, line.gist)):
            replace(self, candidates=tuple(others)).ask(talk, first=False)
        else:
            return False
        return True

    def _chosen(self, line: Line, talk: Conversation) -> tuple[Things, bool]:
        """The candidates that the line fits, and whether it means all of them."""
        if (at := _ordinal(line, len(self.candidates))) is not None:
            return self.candidates[at : at + 1], False
        if re.fullmatch(
            r"(?:any|either|whichever)(?: one| of them)?|you (?:choose|pick)", line.gist
        ):
            return self.candidates[:1], False
        if re.fullmatch(r"(?:both|all)(?: of them)?", line.gist):
            return self.candidates, True
        words = tuple(
            re.sub(r"^(?:no )?(?:i mean |i meant |it is )?(?=the |\w+ one)", "", line.gist).split()
        )
        present = talk.scene.with_ids(thing.id for thing in self.candidates)
        if not words or verb_at(words):
            return (), False
        found = fitting(words, talk.scene, present) or fitting(("one", *words), talk.scene, present)
        return found, words[-1] == "ones"


@dataclass(frozen=True)
class WhichMeaning:
    """The first or the second?"""

    count: int
    then: Callable[[int], None]

    def answer(self, line: Line, talk: Conversation) -> bool:
        if (at := _ordinal(line, self.count)) is not None:
            self.then(at)
        elif is_yes(line.words):
            talk.ask('Please say "the first" or "the second".', self)
        else:
            return False
        return True


@dataclass(frozen=True)
class WhereTo:
    """Where shall it go? `then` gets each reading of the place."""

    then: Callable[[Sequence[Act]], None]

    def answer(self, line: Line, talk: Conversation) -> bool:
        words = tuple(line.gist.split())
        places = () if is_no(line.words) else destinations(words, talk.scene.names)
        if known := [place for place in places if matches(place.places[-1], talk.scene)]:
            self.then(known)
        return bool(known)


def _ordinal(line: Line, count: int) -> int | None:
    text = " ".join(word for word in line.words if word not in ",.")
    for at, words in [*enumerate(_ORDINALS[:count]), (count - 1, "last|latter")]:
        if re.fullmatch(rf"(?:the |number )?(?:{words})(?: one)?(?: please)?", text):
            return at
    return None
