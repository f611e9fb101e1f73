"""Reads STRIPS with types, constants, equality and negative preconditions.

Anything else raises PddlError, with one sentence that names the file and the line.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path

from lark import Token

from sal_ros.pddl.model import EQUAL, OBJECT, Action, Atom, Domain, Literal, PddlError, Problem
from sal_ros.pddl.syntax import Form, MistakeError, Node, parse, read_text

MAX_DECLARATIONS = 200
"""Of types, of predicates and of actions."""
MAX_ARITY = 5
MAX_PARAMETERS = 12
MAX_LITERALS = 64
MAX_OBJECTS = 3000

_NAME = re.compile(r"[^\W_][\w-]*")
# Files often require more than they use, so only the use of a feature is refused.
_REQUIREMENTS = """strips typing equality negative-preconditions disjunctive-preconditions adl
    existential-preconditions universal-preconditions quantified-preconditions conditional-effects
    fluents numeric-fluents object-fluents action-costs durative-actions duration-inequalities
    continuous-effects derived-predicates timed-initial-literals preferences constraints"""
_UNSUPPORTED = {
    word: feature
    for feature, words in {
        "durative actions": ":durative-action :duration",
        "derived predicates": ":derived :axiom",
        "numbers and costs": ":functions :metric increase decrease assign scale-up scale-down "
        "< <= > >=",
        "constraints": ":constraints preference",
        "disjunctions": "or imply either",
        "quantifiers": "forall exists",
        "conditional effects": "when",
        "uncertain effects": "probabilistic oneof",
    }.items()
    for word in words.split()
}


@dataclass(frozen=True)
class BuiltIn:
    """What a domain that extends another need not declare, and what it must leave alone."""

    types: Mapping[str, str] = field(default_factory=dict)
    predicates: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    unchanging: frozenset[str] = frozenset()
    """The predicates that no effect may have."""
    taken_by_actions: frozenset[str] = frozenset()
    taken_by_predicates: frozenset[str] = frozenset()


def read_domain(path: Path) -> Domain:
    return parse_domain(read_text(path), path, BuiltIn())


def parse_domain(text: str, path: Path, given: BuiltIn) -> Domain:
    with _blaming(path):
        known = (":requirements", ":types", ":constants", ":predicates", ":action")
        name, sections = _definition(parse(text), "domain", known)
        domain = Domain(str(name), _types(sections[":types"], given), {}, given.predicates, ())
        domain = replace(domain, constants=_objects(sections[":constants"], domain))
        domain = replace(domain, predicates=_predicates(sections[":predicates"], domain, given))
        actions: list[Action] = []
        for form in sections[":action"]:
            action = _action(form, domain)
            _check_extension(form, action, given)
            if any(action.name == other.name for other in actions):
                raise MistakeError(form, f"there are two actions called '{action.name}'")
            actions.append(action)
            _limit(form, actions, MAX_DECLARATIONS, "actions")
        if not actions:
            raise MistakeError(name, "the domain has no action")
        return replace(domain, actions=tuple(actions))


def read_problem(path: Path, domain: Domain) -> Problem:
    with _blaming(path):
        known = (":domain", ":requirements", ":objects", ":init", ":goal")
        name, sections = _definition(parse(read_text(path)), "problem", known)
        for form in sections[":domain"]:
            if (wanted := _name(_only(form), "a domain's name")) != domain.name:
                raise MistakeError(form, f"this problem is for '{wanted}', not '{domain.name}'")
        if len(sections[":goal"]) != 1:
            raise MistakeError(name, "a problem needs one (:goal ...)")
        objects = _objects(sections[":objects"], domain)
        listed = [node for form in sections[":init"] for node in form[1:]]
        start = [fact for node in listed for fact in _literals(node, domain, objects)]
        goal = _literals(_only(sections[":goal"][0]), domain, objects)
        facts = dict.fromkeys(fact.atom for fact in start if fact.positive)
        return Problem(domain, objects, tuple(facts), tuple(dict.fromkeys(goal)))


def problems_in(folder: Path, domain: Path) -> list[Path]:
    """The PDDL files in or under a folder, but for the domain's own."""
    if not folder.is_dir():
        raise PddlError(f"{folder} is not a folder of PDDL problems.")
    files = (path for path in sorted(folder.rglob("*")) if is_pddl(path) and path.is_file())
    found = [path for path in files if not path.name.startswith(".") and not path.samefile(domain)]
    if not found:
        raise PddlError(f"{folder} holds no .pddl problem.")
    return found


def is_pddl(path: Path) -> bool:
    return path.suffix.lower() == ".pddl"


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except MistakeError as error:
        stop = "" if str(error).endswith("?") else "."
        raise PddlError(f"{path}, line {error.line}: {error}{stop}") from error


def _definition(top: Form, kind: str, known: Sequence[str]) -> tuple[Token, dict[str, list[Form]]]:
    """The name in `(define (KIND NAME) ...)`, and its sections by their keyword."""
    match top:
        case [Form(["define", Form([word, name]), *body]), *rest] if word == kind:
            sections: dict[str, list[Form]] = {keyword: [] for keyword in known}
        case _:
            raise MistakeError(top[0] if top else 1, f"expected (define ({kind} NAME) ...)")
    if rest:
        raise MistakeError(rest[0], f"this comes after the ')' that ends the {kind}")
    for node in body:
        form = _form(node, f"a section such as ({known[-1]} ...)")
        sections[_known(form[0], known, f"a section of a {kind}")].append(form)
    for flag in (flag for form in sections[":requirements"] for flag in form[1:]):
        _known(flag, [f":{word}" for word in _REQUIREMENTS.split()], "a requirement of PDDL")
    return _name(name, f"the {kind}'s name"), sections


def _types(forms: Sequence[Form], given: BuiltIn) -> dict[str, str]:
    types = dict(given.types)
    pairs = [pair for form in forms for pair in _typed(form[1:])]
    for name, parent in pairs:
        if parent != OBJECT and types.get(name, OBJECT) not in (OBJECT, parent):
            raise MistakeError(name, f"the type '{name}' has two parents")
        if parent != OBJECT:
            types.setdefault(str(parent), OBJECT)
            types[str(name)] = str(parent)
        elif name != OBJECT:
            types.setdefault(str(name), OBJECT)
        _limit(name, types, MAX_DECLARATIONS, "types")
    for name, _ in pairs:
        above = str(name)
        for _ in types:
            above = types.get(above, OBJECT)
        if above != OBJECT:
            raise MistakeError(name, f"the type '{name}' is a kind of itself")
    return types


def _objects(forms: Sequence[Form], domain: Domain) -> dict[str, str]:
    objects = dict(domain.constants)
    for name, node in (pair for form in forms for pair in _typed(form[1:])):
        kind = _type(node, domain)
        if objects.setdefault(str(name), kind) != kind:
            raise MistakeError(name, f"'{name}' is of type {objects[name]} already")
        _limit(name, objects, MAX_OBJECTS, "objects")
    return objects


def _predicates(
    forms: Sequence[Form], domain: Domain, given: BuiltIn
) -> dict[str, tuple[str, ...]]:
    predicates = dict(domain.predicates)
    for node in (node for form in forms for node in form[1:]):
        form = _form(node, "a predicate such as (on ?x ?y)")
        name = str(_name(form[0], "a predicate's name"))
        kinds = tuple(_type(kind, domain) for _, kind in _typed(form[1:], "?"))
        _limit(form, kinds, MAX_ARITY, "arguments")
        if name in domain.predicates:
            if len(kinds) != len(predicates[name]):
                raise MistakeError(form, f"the built-in {_takes(name, predicates[name])}")
        elif name in given.taken_by_predicates:
            raise MistakeError(form, f"the robot has its own use for '{name}'; choose another name")
        elif predicates.setdefault(name, kinds) != kinds:
            raise MistakeError(form, f"there are two predicates called '{name}'")
        _limit(form, predicates, MAX_DECLARATIONS, "predicates")
    return predicates


def _action(form: Form, domain: Domain) -> Action:
    name = _name(form[1] if form[1:] else form, "an action's name")
    parts: dict[str, Form] = {}
    for at in range(2, len(form), 2):
        key = _known(form[at], (":parameters", ":precondition", ":effect"), "a part of an action")
        value = form[at + 1] if form[at + 1 :] else None
        if key in parts or not isinstance(value, Form):
            raise MistakeError(form[at], f"'{name}' needs one list in brackets after {key}")
        parts[key] = value
    parameters: dict[str, str] = {}
    for variable, kind in _typed(parts.get(":parameters", []), "?"):
        if variable in parameters:
            raise MistakeError(variable, f"'{name}' has two parameters called {variable}")
        parameters[str(variable)] = _type(kind, domain)
    terms = {**domain.constants, **parameters}
    precondition = tuple(_literals(parts.get(":precondition", Form()), domain, terms, True))
    effect = tuple(_literals(parts.get(":effect", Form()), domain, terms))
    _limit(form, parameters, MAX_PARAMETERS, "parameters")
    _limit(form, precondition + effect, MAX_LITERALS, "preconditions and effects")
    return Action(str(name), parameters, precondition, effect)


def _check_extension(form: Form, action: Action, given: BuiltIn) -> None:
    if action.name in given.taken_by_actions:
        raise MistakeError(form, f"the action '{action.name}' is built in")
    if changed := sorted(given.unchanging & {effect.atom[0] for effect in action.effect}):
        raise MistakeError(form, f"'{action.name}' changes '{changed[0]}', as only the arms can")
    if given.unchanging and not action.effect:
        raise MistakeError(form, f"'{action.name}' has no effect, so nobody could want it")


def _literals(
    node: Node, domain: Domain, terms: Mapping[str, str], equality: bool = False
) -> Iterator[Literal]:
    if node == []:
        return
    form = _form(node, "a fact in brackets")
    if form.head == "and":
        for part in form[1:]:
            yield from _literals(part, domain, terms, equality)
    elif form.head == "not":
        negated = _form(_only(form), "a fact in brackets")
        if negated.head in ("and", "not"):
            raise MistakeError(negated, "only a single fact can stand in (not ...)")
        yield Literal(_atom(negated, domain, terms, equality), False)
    else:
        yield Literal(_atom(form, domain, terms, equality))


def _atom(form: Form, domain: Domain, terms: Mapping[str, str], equality: bool) -> Atom:
    if form.head != EQUAL:
        kinds = domain.predicates[_known(form[0], domain.predicates, "a declared predicate")]
    elif any(isinstance(part, Form) for part in form):
        raise MistakeError(form, "numbers and costs are not supported, only STRIPS")
    elif not equality:
        raise MistakeError(form, "'=' can stand only in a precondition")
    else:
        kinds = (OBJECT, OBJECT)
    if len(form) - 1 != len(kinds):
        raise MistakeError(form, f"{_takes(form.head, kinds)}, not {len(form) - 1}")
    atom = [form.head]
    for node, kind in zip(form[1:], kinds, strict=True):
        variable = isinstance(node, Token) and node.startswith("?")
        term = _known(node, terms, "a parameter" if variable else "a declared object or constant")
        wider = variable and terms[term] in domain.lineage(kind)
        if not wider and kind not in domain.lineage(terms[term]):
            raise MistakeError(
                node, f"'{term}' is of type {terms[term]}, where '{form.head}' takes {kind}"
            )
        atom.append(term)
    return tuple(atom)


def _typed(nodes: Sequence[Node], prefix: str = "") -> Iterator[tuple[Token, Token]]:
    """The names of a list such as `a b - block c`, each with its type."""
    waiting: list[Token] = []
    remaining = iter(nodes)
    for node in remaining:
        if isinstance(node, Token) and node.startswith("-"):
            kind = node.update(value=node[1:]) if node[1:] else next(remaining, node)
            yield from ((name, _name(kind, "a type after '-'")) for name in waiting)
            waiting = []
        else:
            waiting.append(_name(node, "a variable such as ?x" if prefix else "a name", prefix))
    yield from ((name, name.update(value=OBJECT)) for name in waiting)


def _type(node: Token, domain: Domain) -> str:
    return _known(node, [OBJECT, *domain.types], "a declared type")


def _name(node: Node, expected: str, prefix: str = "") -> Token:
    if isinstance(node, Token) and node.startswith(prefix) and _NAME.fullmatch(node, len(prefix)):
        return node
    _refuse_unsupported(node[0] if isinstance(node, Form) and node else node)
    raise MistakeError(node, f"expected {expected}, not {_shown(node)}")


def _known(node: Node, choices: Collection[str], what: str) -> str:
    if isinstance(node, Token) and node in choices:
        return str(node)
    _refuse_unsupported(node)
    near = get_close_matches(node[:100], list(choices), 1) if isinstance(node, Token) else []
    hint = f"; did you mean '{near[0]}'?" if near else ""
    raise MistakeError(node, f"{_shown(node)} is not {what}{hint}")


def _refuse_unsupported(node: Node) -> None:
    if isinstance(node, Token) and node in _UNSUPPORTED:
        raise MistakeError(node, f"{_UNSUPPORTED[node]} ('{node}') are not supported, only STRIPS")


def _form(node: Node, expected: str) -> Form:
    if isinstance(node, Form) and node:
        return node
    raise MistakeError(node, f"expected {expected}, not {_shown(node)}")


def _only(form: Form) -> Node:
    if len(form) != 2:
        raise MistakeError(form, f"'{form.head}' takes one item, not {len(form) - 1}")
    return form[1]


def _limit(place: Node, items: Collection[object], most: int, what: str) -> None:
    if len(items) > most:
        raise MistakeError(place, f"there are more than {most:,} {what}")


def _takes(name: str, kinds: Sequence[str]) -> str:
    return f"'{name}' takes {len(kinds)} {'argument' if len(kinds) == 1 else 'arguments'}"


def _shown(node: Node) -> str:
    if isinstance(node, Token):
        return repr(node[:40])
    return repr(f"({node.head[:40]} ...)") if node else "'()'"
