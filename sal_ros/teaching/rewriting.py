"""Rewrite a line by what was taught, clause by clause, leaving its courtesies as they are."""

from collections.abc import Iterable, Iterator

from sal_ros.language import lexicon
from sal_ros.language.lexicon import without_courtesies
from sal_ros.language.words import MAX_LINE, Phrases, Words, phrases
from sal_ros.reply import RefusedError
from sal_ros.rules import Rewrite, RuleIndex
from sal_ros.teaching.wordings import Wording

MAX_REWRITES = 60
MAX_WORDS = MAX_LINE // 2
LONGEST_CLAUSE = 40
"""In words. It bounds the ways to fill a rule's slots."""

_JOINTS = Phrases(phrases("and, then, after that, afterwards"), phrases([(",",)]))
# A deed may be asked about. Its wording is rewritten, and the frame round it stays.
_ASKING = phrases("why did you, did you, when did you, who told you to")
_LEADS = Phrases(_ASKING, lexicon.OPENERS, lexicon.FILLERS, _JOINTS)
_PARTICLES = ("up", "down", "away", "aside", "out", "off", "over")


class Rewriter:
    def __init__(self, lessons: Iterable[Wording]) -> None:
        # The rule that names more words is the more specific, and goes first.
        ordered = sorted(lessons, key=lambda lesson: -len(lesson.words))
        self._rank: dict[object, tuple[int, Wording]] = {
            lesson.rule: (rank, lesson) for rank, lesson in enumerate(ordered)
        }
        self._anywhere = RuleIndex(each.rule for each in ordered if each.scope == "words")
        self._clausal = RuleIndex(each.rule for each in ordered if each.scope != "words")
        self._openings = phrases(each.phrase[:1] for each in ordered if each.scope != "words")

    def chain(self, words: Words) -> tuple[Rewrite, ...]:
        """Apply rules until none is left that applies. Raises RefusedError if that never ends."""
        chain: list[Rewrite] = []
        while step := min(self._steps(words), key=lambda step: step[0], default=None):
            _, lesson, words = step
            if len(chain) == MAX_REWRITES or len(words) > MAX_WORDS:
                raise RefusedError("endless-rewording", lesson=lesson)
            chain.append(Rewrite(words, lesson))
        return tuple(chain)

    def _steps(self, words: Words) -> Iterator[tuple[tuple[int, bool], Wording, Words]]:
        spans = [(self._clausal, start, end) for start, end in self._clauses(words)]
        for index, start, end in (*spans, (self._anywhere, 0, len(words))):
            said = words[start:end]
            for variant in (said, *(_variants(said) if index is self._clausal else ())):
                for result, rule in index.rewrites(variant):
                    rank, lesson = self._rank[rule]
                    if variant == said or not (
                        lesson.scope == "verb" and lesson.phrase == said[:1]
                    ):
                        yield (rank, variant != said), lesson, words[:start] + result + words[end:]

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
            lead = _LEADS.at(words, at) if leading else ()
            if leading:
                starts.append(at)
            leading = bool(lead)
            at += len(lead) or 1

    def _ends_clause(self, words: Words, at: int) -> bool:
        """ "And" ends a clause before a verb, but not in "the jug and the tire"."""
        if not _JOINTS.at(words, at):
            return False
        after = at
        while words[after : after + 1] not in self._openings and (lead := _LEADS.at(words, after)):
            after += len(lead)
        verb = lexicon.VERBS.at(words, after) or self._openings.at(words, after)
        return bool(verb) or "then" in words[at:after]

    @staticmethod
    def _before_courtesies(words: Words, start: int, end: int) -> int:
        # With a verb in place of the first word, only the courtesies at the end are taken off.
        return start + len(without_courtesies(("put", *words[start + 1 : end])))


def _variants(clause: Words) -> Iterator[Words]:
    """With its particle elsewhere: "put away the cup" and "put the cup away"."""
    verb, rest = clause[:1], clause[1:]
    if verb == ("do",) and rest[:1] == ("the",) and rest[1:]:  # "do the sorting"
        yield rest[1:]
    elif not rest:
        yield (*verb, "up")
    elif rest[1:] and rest[-1] in _PARTICLES:
        yield (*verb, rest[-1], *rest[:-1])
    elif rest[1:] and rest[0] in _PARTICLES:
        yield (*verb, *rest[1:], rest[0])
