from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sal_ros.console.room import room_drawing
from sal_ros.console.scene import scene_drawing
from sal_ros.console.staging import stage
from sal_ros.console.trees import tree
from sal_ros.innerese import read
from sal_ros.messages.humanoid import Located
from sal_ros.messages.perception import Percept
from sal_ros.resources import share
from sal_ros.simulation.scene import load_scene
from sal_ros.symbolic_body import SymbolicBody
from sal_ros.world.things import Thing

WORDS = st.sampled_from(["i", "jug", "<b>", "a very long name"])
EXPRESSIONS = st.recursive(
    WORDS, lambda inner: st.lists(inner, min_size=1, max_size=3).map(lambda it: ("and", *it))
)


def words_in(drawing):
    return [text.text for text in fromstring(drawing).iter("text")]


def plates_overlap(drawing):
    plates = [group[0] for group in fromstring(drawing).iter("g") if "pill" in group.get("class")]
    boxes = [[float(plate.get(key)) for key in ("x", "y", "width", "height")] for plate in plates]
    return any(
        all(a[k] < b[k] + b[k + 2] and b[k] < a[k] + a[k + 2] for k in (0, 1))
        for a, b in combinations(boxes, 2)
    )


def test_a_name_is_one_leaf_even_if_it_begins_like_a_fact():
    drawing = tree(read("(on (oil jug) (in tray))"), {("in", "tray")})
    assert words_in(drawing) == ["oil jug", "in tray", "on"]


@given(EXPRESSIONS)
def test_no_two_words_of_a_tree_overlap(expression):
    assert not plates_overlap(tree(expression))


def test_the_symbolic_scene_is_laid_out_as_its_facts_say():
    [percept] = SymbolicBody(load_scene(share() / "worlds/scenes/workshop.yaml")).status()
    figures = {figure.thing.name: figure for figure in stage(percept).figures}
    assert figures["blue", "block"].foot == pytest.approx(figures["red", "block"].top)
    assert list(figures).index(("red", "block")) < list(figures).index(("blue", "block"))
    stool, tire = figures["stool"], figures["tire"]
    assert abs(tire.foot[1] - stool.foot[1]) < stool.size[1] / 2
    assert len(words_in(scene_drawing(percept))) == len(percept.things)
    assert not plates_overlap(scene_drawing(percept))


def test_things_are_drawn_where_they_were_seen_and_names_stay_text():
    bench = Thing(id="b", name="bench", fixed=True, position=(0.5, 0, 0.7), size=(0.4, 0.4, 0))
    cup = Thing(id="c", name="<script>", position=(0.5, 0.1, 0.75), size=(0.1, 0.1, 0.1))
    before = Percept(things=(cup, bench), facts=(("on", cup.name, "bench"),))
    assert stage(before).figures[-1].foot == (0.5, 0.1, 0.7)
    held = Percept(things=(cup, bench), facts=(("on", cup.name, ("right", "gripper")),))
    assert stage(held).figures[-1].foot[:2] == stage(held).grippers["right"][:2]
    assert words_in(scene_drawing(held, before)) == ["bench", "<script>"]


def test_an_empty_scene_can_be_drawn():
    assert words_in(scene_drawing(Percept(things=(), facts=()))) == []


def test_the_humanoid_is_drawn_among_its_places():
    located = Located(place="sofa", position=(0, 0), places=("sofa",), spots=((1, 2, 0.4),))
    drawing = fromstring(room_drawing(located, (1.0, 1.0, 0.0)))
    assert drawing.get("aria-label") == "The humanoid is near the sofa"
    assert drawing.find("circle").get("cy") == "70.0"
    assert drawing[-1].get("transform").startswith("translate(70.0 70.0)")


def test_rviz_shows_topics_that_the_nodes_have():
    config = yaml.safe_load((share() / "config" / "sal.rviz").read_text())
    displays = config["Visualization Manager"]["Displays"]
    topics = [display["Topic"]["Value"] for display in displays if "Topic" in display]
    documented = "".join(page.read_text() for page in (share() / "docs").glob("*.md"))
    assert len(topics) == 4
    assert [topic for topic in topics if f"`{topic}`" not in documented] == []
