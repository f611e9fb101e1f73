"""Rewrite a line by what was taught, clause by clause, leaving its courtesies as they are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sal_ros.language import lexicon
from sal_ros.language.lexicon import longest
from sal_ros.language.sentences import without_courtesies
from sal_ros.language.words import MAX_LINE, Words
from sal_ros.rules import Rewrite, RuleIndex
from sal_ros.wording.lessons import Lesson, WordingError

MAX_REWRITES = 60
MAX_WORDS = MAX_LINE // 2
LONGEST_CLAUSE = 40
"""In words. It bounds the ways to fill a rule's slots."""

_JOINTS = lexicon.phrases("and, then, after that, afterwards") | {(",",)}
# A clause may be negated or reported. Its wording is rewritten, and the frame round it stays.
_LEADS = lexicon.phrases("do not, never, i asked you to, i told you to, why did you, did you")
_LEADS |= lexicon.phrases("what would you do if i asked you to, who told you to")
_LEADS |= lexicon.OPENERS | lexicon.FILLERS | _JOINTS


@dataclass(frozen=True)
class Rewritten:
    text: str
    """The line in the robot's own words. It is the line as typed if no rule applied."""
    chain: tuple[Rewrite, ...] = ()
    """The line's words after each step, with the Lesson that made it."""


class Rewriter:
    def __init__(self, lessons: Iterable[Lesson]) -> None:
        # The rule that names more words is the more specific, and goes first.
        ordered = sorted(lessons, key=lambda lesson: -len(lesson.words))
        self._rank: dict[object, tuple[int, Lesson]] = {
            lesson.rule: (rank, lesson) for rank, lesson in enumerate(ordered)
        }
        self._anywhere = RuleIndex(each.rule for each in ordered if each.scope == "words")
        self._clausal = RuleIndex(each.rule for each in ordered if each.scope != "words")
        self._openings = frozenset(each.phrase[:1] for each in ordered if each.scope != "words")

    def chain(self, words: Words) -> tuple[Rewrite, ...]:
        """Apply rules until none is left that applies. Raises WordingError if that never ends."""
        chain: list[Rewrite] = []
        while step := min(self._steps(words), key=lambda step: step[0], default=None):
            _, lesson, words = step
            if len(chain) == MAX_REWRITES or len(words) > MAX_WORDS:
                raise WordingError(f"Rewriting that by the rule that {lesson} does not end.")
            chain.append(Rewrite(words, lesson))
        return tuple(chain)

    def _steps(self, words: Words) -> Iterator[tuple[int, Lesson, Words]]:
        spans = [(self._clausal, start, end) for start, end in self._clauses(words)]
        for index, start, end in (*spans, (self._anywhere, 0, len(words))):
            for result, rule in index.rewrites(words[start:end]):
                yield *self._rank[rule], words[:start] + result + words[end:]

    def _clauses(self, words: Words) -> Iterator[tuple[int, int]]:
        """Where clauses may start and end. A taught phrase may itself look like a courtesy."""
        starts: list[int] = []
        at, leading = 0, True
        while at <= len(words):
            full_stop = at == len(words) or words[at] in ".?"
            if full_stop or (not leading and self._ends_clause(words, at)):
                for start in starts:
                    if at - start <= LONGEST_CLAUSE:
                        yield start, self._before_courtesies(words, start, at)
                        yield start, at
                starts, leading = [], True
                at += full_stop
                continue
            lead = longest(_LEADS, words, at) if leading else ()
            if leading:
                starts.append(at)
            leading = bool(lead)
            at += len(lead) or 1

    def _ends_clause(self, words: Words, at: int) -> bool:
        """ "And" ends a clause before a verb, but not in "the jug and the tire"."""
        if not longest(_JOINTS, words, at):
            return False
        after = at
        while words[after : after + 1] not in self._openings and (
            lead := longest(_LEADS, words, after)
        ):
            after += len(lead)
        verb = longest(lexicon.VERBS, words, after) or longest(self._openings, words, after)
        return bool(verb) or "then" in words[at:after]

    @staticmethod
    def _before_courtesies(words: Words, start: int, end: int) -> int:
        # With a verb in place of the first word, only the courtesies at the end are taken off.
        return start + len(without_courtesies(("put", *words[start + 1 : end])))
