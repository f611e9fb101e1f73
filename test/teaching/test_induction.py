from hypothesis import given, settings
from hypothesis import strategies as st

from sal_ros.innerese import conjuncts, name_of
from sal_ros.language.calls import call_in, first_call
from sal_ros.language.describing import Describer
from sal_ros.language.lexicon import Lexicon
from sal_ros.language.reader import read
from sal_ros.teaching.definitions import stated_goal
from sal_ros.teaching.induction import Example, induce
from sal_ros.teaching.prohibitions import Prohibitions
from sal_ros.world.goals import is_met
from sal_ros.world.selectors import Scope
from sal_ros.world.state import World
from sal_ros.world.things import Thing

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
    return World().seeing(THINGS, facts)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(scenes(), scenes(), st.sampled_from([(), ((("0",),),), ((("0",), ("3",)),)]))
def test_an_induced_goal_holds_after_its_lesson_and_not_before(before, after, arguments):
    scope = Scope(before, arguments=arguments)
    describer = Describer(scope, [["the jug", "the cup"][: len(groups)] for groups in arguments])
    for goal in induce([Example(scope, after)])[:20]:
        assert all(is_met(clause, scope, after) for clause in conjuncts(goal))
        assert not all(is_met(clause, scope, before) for clause in conjuncts(goal))
        assert "(" not in describer.goal(goal)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(LINES, scenes())
def test_whatever_is_read_as_a_rule_or_a_goal_can_be_said_back(words, world):
    scope, known = Scope(world), Lexicon(world.names)
    for part in read(" ".join(("never", *words)), known):
        said = (reading.parts[0] for reading in part.of_kind("forbid"))
        for clause in Prohibitions(scope, known, {}).meant(said):
            assert "(" not in Describer(scope).deed(clause)
    if stated := stated_goal(("fix", "the", "tire"), read(" ".join(words), known)):
        assert "(" not in Describer(scope, stated[0].names).goal(stated[1])


def test_a_call_takes_any_description_and_either_place_for_a_particle():
    world = World().seeing(THINGS, ())
    phrase = first_call(("put", "the", "tire", "away"), Scope(world), Lexicon(world.names)).phrase
    words = ("put", "away", "the", "cup", "on", "the", "stool")
    call = call_in(words, Lexicon(world.names, tasks=(phrase,)))
    assert call.text == "put the cup on the stool away"
