"""A taught procedure and a standing order, as the journal keeps them."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from sal_ros.innerese.fields import Value
from sal_ros.innerese.spelling import singulars
from sal_ros.language.calls import Call, Span, call_with, name_spans
from sal_ros.language.lexicon import Lexicon, bare
from sal_ros.language.procedures import substituted
from sal_ros.language.steps import Step, Steps, flattened, heard, recited, reworded, summary
from sal_ros.language.words import Words
from sal_ros.reply import RefusedError
from sal_ros.teaching.tasks import key_of
from sal_ros.world.naming import ANY_NOUN

SLOTS = ("X", "Y", "Z", "W")


def _whole(steps: Steps) -> Steps:
    for step in flattened(steps):
        wordless = not step.words and step.kind in ("do", "each", "if", "watch")
        if wordless or bool(step.body) != (step.kind in ("each", "if", "until", "times")):
            raise ValueError(f"a step of the kind {step.kind} is not whole")
    return steps


_Whole = Annotated[Steps, Field(min_length=1), AfterValidator(_whole)]


def _kind(noun: Words) -> Words:
    """A thing that is named by its number stands for its kind."""
    words = bare(noun)
    return words[:-1] if words[1:] and words[-1].isdigit() else words


class Procedure(Value):
    """A task where the way matters. It has the key of one, and the next version's number."""

    version: Literal[3] = 3
    phrase: Words
    joiner: str = "and"
    nouns: tuple[tuple[Words, ...], ...] = ()
    """What its teacher called each argument. In the steps they are X, Y, Z and W."""
    steps: _Whole
    rivals: tuple[Steps, ...] = ()
    """Other steps that would explain what was shown, against which a further lesson is weighed."""

    @classmethod
    def of(cls, call: Call, steps: Steps, rivals: Sequence[Steps] = ()) -> "Procedure":
        nouns = tuple(tuple(map(_kind, members)) for members in call.arguments)
        if sum(map(len, nouns)) > len(SLOTS):
            raise RefusedError("too-many-arguments", most=len(SLOTS))
        return cls(
            phrase=call.phrase, joiner=call.joiner, nouns=nouns, steps=steps, rivals=tuple(rivals)
        )

    @classmethod
    def defined(cls, phrase: Words, steps: Steps, known: Lexicon) -> "Procedure":
        """What both the phrase and the steps speak of is an argument."""
        orders = [step.words for step in flattened(steps) if step.words and step.kind != "listen"]
        pronouns = [bool({"it", "them"}.intersection(words)) for words in orders]

        def is_named(span: Span) -> bool:
            name = bare(phrase[slice(*span)])
            return any(substituted(it, name, ("X",), known.names, True) != it for it in orders)

        def is_a_thing(span: Span) -> bool:
            noun = phrase[span[1] - 1]
            return bool({noun, *singulars(noun)} & (known.labels | ANY_NOUN))

        spans = list(name_spans(phrase))
        # An "it" that no step has given a meaning is the phrase's thing.
        things = list(filter(is_a_thing, spans))[:1] if steps[0].kind != "each" else []
        meant = things or spans[-1:] if any(pronouns[:1]) else things if any(pronouns) else []
        spans = [span for span in spans if is_named(span) or span in meant]
        procedure = cls.of(call_with(phrase, spans), steps)
        for slot, span in zip(SLOTS, spans, strict=False):
            if phrase[span[1] - 1].isdigit():  # "To weigh washer 1, put washer 1 ..."
                name = bare(phrase[slice(*span)])
                steps = reworded(
                    steps, partial(substituted, name=name, new=(slot,), names=known.names)
                )
        first, *rest = procedure.slotted(steps, known, first=True)
        if spans == meant != [] and first.kind == "do" and "X" not in first.words:
            words = tuple("X" if it in ("it", "them") else it for it in first.words)
            first = first.but(words=words) if words.count("X") == 1 else first
        return procedure.model_copy(update={"steps": (first, *rest)})

    @property
    def key(self) -> str:
        return key_of(self.phrase)

    @property
    def call(self) -> Call:
        """With the things that it was taught with."""
        named = (tuple(("the", *noun) for noun in members) for members in self.nouns)
        return Call(self.phrase, tuple(named), self.joiner)

    @property
    def title(self) -> str:
        """Such as "weigh X"."""
        slots = iter(SLOTS)
        arguments = tuple(tuple((next(slots),) for _ in members) for members in self.nouns)
        return Call(self.phrase, arguments, self.joiner).text

    @property
    def text(self) -> str:
        return f'"{self.title}" means: {recited(self.steps)}'

    def takes_several(self, argument: int) -> bool:
        """As "the washers" does. Any other argument stands for one thing at a time."""
        noun = sum(self.nouns, ())[argument][-1]
        loops = (it.words for it in flattened(self.steps) if it.kind == "each")
        plural = noun.endswith("s") and not noun.endswith(("ss", "us", "is"))
        return plural or (SLOTS[argument],) in loops

    def with_slots(self, words: Words, known: Lexicon) -> Words:
        return self.slotted((Step(words=words),), known)[0].words

    def slotted(self, steps: Steps, known: Lexicon, first: bool = False) -> Steps:
        """With a slot wherever they speak of an argument. At `first`, "a washer" may do so."""
        for slot, noun in zip(SLOTS, sum(self.nouns, ()), strict=False):
            unmet = first

            def change(words: Words, slot: str = slot, noun: Words = noun) -> Words:
                nonlocal unmet
                new = substituted(words, noun, (slot,), known.names, unmet)
                unmet &= new == words
                return new if first else substituted(new, (slot.lower(),), (slot,), known.names)

            steps = reworded(steps, change)
        return steps


class StandingOrder(Value):
    version: Literal[1] = 1
    condition: Words = Field(min_length=1)
    steps: _Whole

    @property
    def text(self) -> str:
        return f"whenever {heard(self.condition)}, I must {summary(self.steps)}"
