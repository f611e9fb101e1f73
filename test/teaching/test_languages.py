from hypothesis import given, settings
from hypothesis import strategies as st

from sal_ros.innerese import conjoin, conjuncts, name_of
from sal_ros.language import LanguageError, Scene
from sal_ros.messages.perception import Thing
from sal_ros.teaching.calls import call_of, first_call, is_description
from sal_ros.teaching.clauses import holds
from sal_ros.teaching.definitions import stated_goal
from sal_ros.teaching.forbidding import forbidden
from sal_ros.teaching.induction import Example, induce
from sal_ros.teaching.telling import Teller
from sal_ros.teaching.terms import Setting

NAMES = [name_of(name) for name in ("red block", "blue block", "red cup", "tire")]
THINGS = (
    *(Thing(id=str(at), name=name) for at, name in enumerate(NAMES)),
    *(Thing(id=name, name=name, fixed=True) for name in ("workbench", "stool")),
)
VOCABULARY = "the a all and , on in of where was is nothing it never put stack tire stool blocks or"
LINES = st.lists(st.sampled_from(VOCABULARY.split()), min_size=1, max_size=12).map(tuple)


@st.composite
def scenes(draw):
    free, facts = [], []
    for name in draw(st.permutations(NAMES)):
        support = draw(st.sampled_from(["workbench", "stool", *free]))
        free = [other for other in (*free, name) if other != support]
        facts.append(("on", name, support))
    return Scene(THINGS, tuple(facts))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(scenes(), scenes(), st.sampled_from([(), ((("0",),),), ((("0",), ("3",)),)]))
def test_an_induced_goal_holds_after_its_lesson_and_not_before(before, after, arguments):
    example = Example(Setting(before, arguments), Setting(after))
    teller = Teller([["the jug", "the cup"][: len(groups)] for groups in arguments])
    for goal in induce([example])[:20]:
        clauses = conjuncts(goal)
        assert all(holds(clause, example.before, example.after) for clause in clauses)
        assert not all(holds(clause, example.before, example.before) for clause in clauses)
        assert "(" not in teller.goal(conjoin(clauses))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(LINES)
def test_any_words_are_read_or_refused(words):
    scene = Scene(THINGS)
    try:
        assert all(rule.deed for rule in forbidden(("never", *words), scene))
        if stated := stated_goal(("fix", "the", "tire"), words):
            assert Teller(stated[0].names).goal(stated[1])
    except LanguageError as refusal:
        assert str(refusal).endswith(".")


def test_a_call_takes_any_description_and_either_place_for_a_particle():
    scene = Scene(THINGS)
    phrase = first_call(("put", "the", "tire", "away"), scene).phrase
    words = ("put", "away", "the", "cup", "on", "the", "stool")
    call = call_of(phrase, words, lambda noun: is_description(noun, scene))
    assert call.text == "put the cup on the stool away"
