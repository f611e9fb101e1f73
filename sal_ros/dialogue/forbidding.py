"""Standing rules: lay them down, list them and lift them. Decision is what keeps to them."""

from collections.abc import Sequence

from sal_ros.dialogue.conversation import Conversation
from sal_ros.dialogue.grounding import nearly, which_of
from sal_ros.dialogue.halting import halt
from sal_ros.dialogue.referents import index_of
from sal_ros.dialogue.script import Script, confirmed
from sal_ros.innerese import Expr, conjoin, conjuncts
from sal_ros.innerese.spelling import singulars
from sal_ros.language.clauses import noun_phrase
from sal_ros.language.describing import Describer
from sal_ros.language.intents import Intent, Part
from sal_ros.language.lexicon import bare
from sal_ros.language.procedures import body_in, subject_of, tagged
from sal_ros.language.steps import summary
from sal_ros.language.words import spoken
from sal_ros.messages import new_id
from sal_ros.messages.memory import RULE_KEY, Taught, Untaught
from sal_ros.reply import RefusedError, Reply
from sal_ros.teaching.prohibitions import Clauses, Prohibitions
from sal_ros.teaching.standing import StoredRule
from sal_ros.world.rules import ANYTHING, Rule, Rulebook
from sal_ros.world.selectors import ANYWHERE, Scope

MAX_RULES = 100
LONGEST_QUOTE = 200

_ANY_MOVE: Clauses = (("holding", ANYTHING), ("at", ANYTHING, ANYWHERE))


def forbidden(part: Part, talk: Conversation, kind: str = "forbid") -> Clauses:
    """What a prohibition forbids, or a permission allows; none if it cannot be a rule."""
    return _prohibitions(talk).meant(reading.parts[0] for reading in part.of_kind(kind))


def roles_in(clauses: Clauses) -> list[Expr]:
    """The selectors that are not for just anything."""
    return [it for clause in clauses for it in clause[1:] if it != ANYTHING]


def forbid(part: Part, talk: Conversation) -> Script[None]:
    clauses = forbidden(part, talk)
    if not clauses and any(it.parts[0][0] == "behave" for it in part.of_kind("forbid")):
        if not talk.agenda.walking:
            raise RefusedError("no-rules-for-walks" if talk.bodies.humanoid else "no-humanoid")
        yield from halt(talk)
    elif clauses:
        rules = talk.rulebook.rules
        own = {rule.never for rule in rules if rule.teacher == talk.speaker and not rule.first}
        new = [Rule(clause) for clause in clauses if clause not in own]
        # A name that fits nothing may be meant for a thing that it nearly fits.
        close = filter(None, (nearly(rule.never, talk.scope) for rule in new))
        near = list(map(_prohibitions(talk).lasting, close))
        doubts = [Rule(conjoin(near), doubted=spoken(part.words)[:LONGEST_QUOTE])] if near else []
        yield from _lay_down([*new, *doubts], talk)
        talk.speak_of(talk.scope.select(clauses[-1][1])[:1])
        roles = (it for it in roles_in(clauses) if it[:2] != ("that", ANYTHING))
        unseen = [it for it in roles if not talk.scope.select(it)]
        told = Reply("rule-made", clauses=clauses)
        told = Reply("rule-unseen", reply=told, what=unseen[0]) if unseen else told
        yield told if new else Reply("rule-known")
        guess = Reply("sentences", replies=[Reply("guessing"), Reply("is-it-a-rule", clauses=near)])
        if near and (yield from confirmed(guess)):
            rules = talk.rulebook.rules
            yield from (Untaught(key=it.key) for it in rules if it.doubted == doubts[0].doubted)
            yield from _lay_down([Rule(clause) for clause in near], talk)
            yield Reply("rule-made", clauses=near)
    else:
        yield from doubt(part, talk)


def require(part: Part, talk: Conversation) -> Script[None]:
    """ "Always weigh a washer before it goes in a tray"."""
    parts, known = part.of_kind("prerequisite")[0].parts, talk.lexicon
    said, steps = tagged(parts), sum(body_in(parts, known), ())
    if not steps or any(step.body or step.kind in ("listen", "watch") for step in steps):
        raise RefusedError("plain-prerequisite")
    named, first = subject_of(steps[0], known)
    noun = said.get("noun") or named
    if not (noun and (named or "it" in first.words or "them" in first.words)):
        raise RefusedError("no-thing")
    if said.get("noun") and named and bare(named) != bare(noun):
        first = steps[0]
    place = ("place", *said["place"])
    kinds = singulars(noun[-1]) & {talk.world[it].kind for it in talk.world.names}
    if kinds or noun[0] != "the":  # The rule is about each of them, and any that come later.
        noun = (
            noun if noun[-1].isdigit() else ("any", *bare(noun)[:-1], min(kinds, default=noun[-1]))
        )
    readings = (("unplaced", ("things", it), place) for it in noun_phrase(noun, known))
    if not (clauses := _prohibitions(talk).meant(readings)):
        yield from doubt(part, talk)
        raise RefusedError("plain-prerequisite")
    # It is to be read again, so an order keeps the person's own words.
    order = ", then ".join(
        spoken(it.words) if it.is_plain else summary((it,)) for it in (first, *steps[1:])
    )
    rule = Rule(clauses[0], first=order)
    if any((it.never, it.first) == (rule.never, order) for it in talk.rulebook.rules):
        yield Reply("rule-known")
    else:
        yield from _lay_down([rule], talk)
        yield Reply("prerequisite-made", rule=rule)


def doubt(part: Part, talk: Conversation) -> Script[None]:
    """Words that may forbid something must not be followed by that motion without a question.

    Raises RefusedError, since nobody must go away thinking that a rule stands which does not.
    """
    clauses = _prohibitions(talk).suspected(part.words)
    certain = part.of_kind("forbid") or "certainly" in part.readings[0].parts
    if not clauses and (certain or (talk.previous.trouble and "it" in part.words)):
        clauses = _ANY_MOVE
    if not clauses or not talk.bodies.arms:
        return
    quote = spoken(part.words)[:LONGEST_QUOTE]
    if all(rule.doubted != quote for rule in talk.rulebook.rules):
        yield from _lay_down([Rule(conjoin(clauses), doubted=quote)], talk)
    talk.now.trouble = "unknown"
    raise RefusedError("no-rule")


def list_rules(_part: Part, talk: Conversation) -> Script[None]:
    talk.now.meaning = "rules"
    rules = talk.rulebook.rules
    yield _numbered(rules, talk) if rules else Reply("no-rules")


def whose_rule(part: Part, talk: Conversation) -> Script[None]:
    rules = talk.rulebook.rules
    if part.of_kind("whose-rule")[0].parts:
        rules = tuple(_like(forbidden(part, talk, "whose-rule"), talk))
    told = [Reply("whose-rule", rule=rule) for rule in rules]
    yield Reply("sentences", replies=told) if told else Reply("no-such-rule")


def permitted(part: Part, talk: Conversation) -> list[Rule]:
    """The rules that a line such as "you may move the tire again" is the opposite of."""
    readings = [it.parts[0] for it in part.of_kind("permit")]
    said = [("unmoved", it) if it[0] == "things" else it for it in readings]
    return _like(_prohibitions(talk).meant(said), talk)


def permit(part: Part, talk: Conversation) -> Script[None]:
    if not (rules := permitted(part, talk)):
        yield Reply("no-such-rule")
    else:
        yield from lift_rules(rules, talk)


def lift(part: Part, talk: Conversation) -> Script[None]:
    rules, readings = talk.rulebook.rules, part.of_kind("lift")
    if not rules:
        yield Reply("no-rules")
    elif readings[0].parts == ("all",):
        others = any(rule.teacher != talk.speaker for rule in rules)
        question = Reply("sentences", replies=[_numbered(rules, talk), Reply("lift-all")])
        if not others or (yield from confirmed(question)):
            talk.numbered = ()
            yield from lift_rules(rules, talk)
    else:
        meant = next(filter(None, (_meant(reading, talk) for reading in readings)), [])
        if len({rule.never for rule in meant}) != 1:
            offered = meant or rules
            question = Reply("which-rule", rules=_numbered(offered, talk))
            meant = [offered[(yield from which_of(question, len(offered)))]]
        yield from lift_rules(meant, talk)


def keep_rule(_part: Part, _talk: Conversation) -> Script[None]:
    yield Reply("rules-stay")


def _prohibitions(talk: Conversation) -> Prohibitions:
    return Prohibitions(talk.scope, talk.lexicon, talk.knowledge.tasks)


def _lay_down(rules: Sequence[Rule], talk: Conversation) -> Script[None]:
    """Rules bind in a frozen study too. A new one stops a task that would break it."""
    if len(talk.rulebook.rules) + len(rules) > MAX_RULES:
        raise RefusedError("too-many-rules", most=MAX_RULES)
    describer, world, agenda = Describer(talk.scope), talk.world, talk.agenda
    changes = [
        Taught(
            key=RULE_KEY + new_id(),
            text=describer.rule(rule),
            body=StoredRule.of(rule).model_dump_json(),
        )
        for rule in rules
    ]
    talk.laid.update(change.key for change in changes)
    talk.now.meaning, new = "rule", Rulebook(tuple(rules))
    due = [fact for stage in agenda.stages for fact in stage.facts]
    due += [fact for active in agenda.active_goals.values() for fact in conjuncts(active.goal.want)]
    concerned = new.against_goal(conjoin(due), world) or not all(
        new.allows(it, world) for it in due if it[1] != "nothing"
    )
    carried = any(not new.allows(("holding", "i", it), world) for it in world.held)
    # The rule goes first, so that no further word can come between the stop and it.
    yield from changes[:-1]
    if agenda.active_goals and (concerned or carried):
        yield from changes[-1:]
        yield from halt(talk)
    else:
        yield from talk.keep(changes[-1:])


def _numbered(rules: Sequence[Rule], talk: Conversation) -> Reply:
    talk.numbered = tuple(rule.key for rule in rules)
    return Reply("rules", rules=rules)


def lift_rules(rules: Sequence[Rule], talk: Conversation) -> Script[None]:
    if not talk.laid.issuperset(rule.key for rule in rules):
        talk.check_learning()
    talk.now.meaning = "lift"
    yield from talk.keep([Untaught(key=rule.key) for rule in rules])
    yield Reply("lifted", rules=rules)


def _like(clauses: Clauses, talk: Conversation) -> list[Rule]:
    rules = talk.rulebook.rules
    return [
        rule
        for rule in rules
        if any(_same(one, other, talk.scope) for one in conjuncts(rule.never) for other in clauses)
    ]


def _same(one: Expr, other: Expr, scope: Scope) -> bool:
    pairs = zip(one[1:], other[1:], strict=False)
    alike = all(a == b or scope.select(a) == scope.select(b) != () for a, b in pairs)
    return one[0] == other[0] and alike


def _meant(reading: Intent, talk: Conversation) -> list[Rule]:
    """By its number, its teacher, what it says or what it is about."""
    rules, scope = list(talk.rulebook.rules), talk.scope
    said = reading.parts[0] if reading.parts else None
    if said is None:
        return rules
    if said == "latest":
        return rules[-1:]
    if said[0] == "choice":
        keys = list(dict.fromkeys([*talk.numbered, *(rule.key for rule in rules)]))
        at = index_of(said[1], len(keys))
        return [rule for rule in rules if at is not None and rule.key == keys[at]]
    if said[0].endswith("'s"):
        return [rule for rule in rules if said[0] == f"{rule.teacher.lower()}'s"]
    if said[0] != "things":
        return _like(_prohibitions(talk).meant([said]), talk)
    things = {thing for selector in said[1:] for thing in scope.select(selector)}

    def is_meant(role: Expr) -> bool:
        return role in said[1:] or not things.isdisjoint(scope.select(role))

    return [rule for rule in rules if any(map(is_meant, roles_in(conjuncts(rule.never))))]
