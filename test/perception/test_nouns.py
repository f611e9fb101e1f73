"""Things called by their nouns, and known again by their looks, from the camera to the talk."""

import colorsys
import json
import re
from concurrent.futures import Future

import cv2
import numpy as np
import pytest

from sal_ros import cli
from sal_ros.dialogue import Dialogue
from sal_ros.errors import SalError
from sal_ros.innerese import spell
from sal_ros.loop import Loop
from sal_ros.messages.dialogue import Goal, Said, Stop
from sal_ros.messages.memory import Lessons, Taught
from sal_ros.perception import sightings
from sal_ros.perception.appearance.appearances import appearances
from sal_ros.perception.appearance.describer import Describer
from sal_ros.perception.appearance.instances import Instances
from sal_ros.perception.appearance.nouns import SURE, chances_of
from sal_ros.perception.appearance.signatures import Codes, signature
from sal_ros.perception.appearance.vocabulary import vocabulary
from sal_ros.perception.describing import PATIENCE, Detection
from sal_ros.perception.faculty import Perception
from sal_ros.perception.separation import separate


def stranger(name, model, colour, y, size=(0.08, 0.09)):
    place = {"rests_on": "workbench", "at": [0, y], "known": False}
    return {"name": name, "model": model, "colour": colour, "size": size, **place}


MUG, OTHER_MUG = stranger("a", "cup", "blue", -0.15), stranger("b", "cup", "green", 0.0)
DRILL = stranger("c", "box", "red", 0.16, (0.06, 0.12, 0.06))


class Painted:
    """Stands in for the networks, whose own test is below: it knows a thing by its paint."""

    def __init__(self, nouns=("drill", "mug", "mug")):
        self.nouns, self.asked, self.held, self.drift = nouns, 0, None, 0.0

    def codes(self, crops):
        nouns = dict(zip(vocabulary().nouns, vocabulary().codes, strict=True))
        rows = np.random.default_rng(0).normal(size=(4, 768))
        paints = [int(crop.colours.mean(axis=0).argmax()) for crop in crops]
        meant = [[nouns[noun] for noun in self.nouns[paint].split("/")] for paint in paints]
        flips = np.where(np.arange(768) < 768 * self.drift, -1, 1)
        return [
            Codes(0.4 * np.mean(codes, axis=0) + self.drift * rows[3] / 130, flips * rows[paint])
            for paint, codes in zip(paints, meant, strict=True)
        ]

    def submit(self, crops):
        self.asked += len(crops)
        self.crops, answer = crops, self.held or Future()
        if not self.held:
            answer.set_result(appearances(crops, self))
        return answer

    def close(self):
        pass


class Robot:
    """Perception and dialogue, with a journal that only nods."""

    def __init__(self, scene, describer, home=None, **more):
        self.scene, self.dialogue, self.now = scene, Dialogue(), 1.0
        scene.perception = Perception(scene.profile, home, describer=describer, **more)
        self.loop = Loop([self.dialogue, scene.perception])
        self.post(scene.watch(), scene.perception)

    def post(self, messages, sender):
        self.loop.post(messages, sender)
        self.sent = self.loop.settle()
        for taught in [it for it in self.sent if isinstance(it, Taught)]:
            self.loop.post([Lessons(id=taught.id, lessons=())], None)
            self.sent += self.loop.settle()
        return " ".join(it.text for it in self.sent if isinstance(it, Said))

    def say(self, text):
        return self.post(self.dialogue.hear(text), self.dialogue)

    def picks(self):
        """What the latest line made it want to hold, by the scene's name."""
        wanted = [self.dialogue.talk.world[it.want[2]] for it in self.sent if isinstance(it, Goal)]
        return [
            name
            for name, placed in self.scene.layout.items()
            for thing in wanted
            if np.allclose(placed.position, thing.position, atol=0.02)
        ]

    @property
    def names(self):
        return {spell(it.name) for it in self.scene.perception.percept.things if not it.fixed}


@pytest.fixture
def robot(room, tmp_path):
    def start(*things, describer=None, **more):
        scene = room(*things or (MUG, OTHER_MUG, DRILL))
        return Robot(scene, describer or Painted(), tmp_path, **more)

    return start


@pytest.mark.parametrize(("words", "thing"), [("blue mug", "a"), ("green cup", "b"), ("tool", "c")])
def test_a_thing_is_found_by_its_noun_or_its_kind(robot, words, thing):
    seeing = robot()
    seeing.say(f"pick up the {words}")
    assert seeing.picks() == [thing]


def test_it_tells_what_it_sees_in_nouns_and_reads_only_what_has_moved(robot, monkeypatch):
    seeing = robot(describer=(networks := Painted()))
    assert all(
        noun in seeing.say("what do you see?") for noun in ("blue mug", "green mug", "drill")
    )
    seeing.scene.move("a", 0.45, -0.33, 0.7)
    areas = []
    monkeypatch.setattr(
        sightings, "separate", lambda *it: areas.append(it[0].area) or separate(*it)
    )
    seeing.post(seeing.scene.watch(), seeing.scene.perception)
    assert "stool" in seeing.say("where is the blue mug?") and networks.asked == 3
    assert len(areas) == 1 and areas[0] < 0.012


@pytest.mark.parametrize("words", ["banana", "red mug", "jug"])
def test_an_absent_thing_moves_nothing(robot, words):
    seeing = robot()
    assert seeing.say(f"pick up the {words}").startswith("I do not see") and not seeing.picks()


@pytest.mark.parametrize(("answer", "picked"), [("yes", ["c"]), ("no", [])])
def test_a_doubtful_thing_is_asked_about_once(robot, answer, picked):
    seeing = robot(describer=Painted(("drill/hammer/screwdriver/clamp/saw/wrench", "mug", "mug")))
    word = next(
        it for it in seeing.dialogue.talk.world.things.values() if it.colour == "red"
    ).guesses[0]
    assert "Is it" in seeing.say(f"pick up the {word}") and not seeing.picks()
    seeing.say(answer)
    assert seeing.picks() == picked
    assert "Is it" not in seeing.say(f"where is the {word}?")


def test_a_line_waits_for_the_nouns_but_a_stop_and_the_camera_do_not(robot):
    networks = Painted()
    networks.held = Future()
    seeing = robot(describer=networks)
    assert seeing.names == {"blue thing", "green thing", "red thing"}
    assert isinstance(robot(describer=networks).dialogue.hear("stop")[0], Stop)
    assert seeing.say("where is the drill?") == ""
    networks.held.set_result(appearances(networks.crops, networks))
    assert "workbench" in seeing.post([], None)


def test_without_models_it_says_so_and_goes_by_colour(robot):
    networks = Painted()
    networks.held = Future()
    seeing = robot(describer=networks)
    perception = seeing.scene.perception
    notice, percept = perception.tick(1e12 + PATIENCE)
    assert "still loading" in notice.text and not percept.describing
    assert not [*perception.tick(2e12)]
    networks.held.set_exception(SalError("No hub."))
    assert "only by their colours. No hub." in seeing.post([], None)


def test_one_showing_holds_after_a_restart_elsewhere_and_among_other_mugs(robot):
    assert "ann's mug" in robot().say("the blue mug is Ann's mug").lower()
    again = robot({**MUG, "at": [0.05, 0.17]}, {**OTHER_MUG, "at": [0, -0.1]})
    again.say("pick up Ann's mug")
    assert again.picks() == ["a"]


def test_it_is_aram_that_decides_and_not_colour_and_size(robot):
    robot().say("the blue mug is Ann's mug")
    networks = Painted()
    networks.drift = 1.0
    twin = robot(describer=networks)
    assert "ann's mug" not in twin.names
    assert "Is it the blue mug?" in twin.say("pick up Ann's mug") and not twin.picks()


@pytest.mark.parametrize(("drift", "name"), [(0.2, "ann's mug"), (1.0, "blue mug")])
def test_a_mug_that_someone_has_moved_keeps_its_name_only_if_it_is_the_same(robot, drift, name):
    seeing = robot(MUG, describer=(networks := Painted()))
    seeing.say("the blue mug is Ann's mug")
    networks.drift = drift
    seeing.scene.move("a", 0.45, -0.33, 0.7)
    seeing.post(seeing.scene.watch(), seeing.scene.perception)
    assert seeing.names == {name}


@pytest.mark.parametrize("seed", range(10))
def test_a_name_survives_dim_light_and_a_hidden_end_but_not_another_paint(seed):
    rng = np.random.default_rng(seed)
    meaning, texture, change = rng.normal(size=(3, 768)) / np.sqrt(768)
    hue, size = rng.random(), np.sort(rng.uniform(0.04, 0.2, 3))

    def view(codes, hue, light, size):
        paint = np.array(colorsys.hsv_to_rgb(hue % 1, 0.8, 0.9))
        return signature(codes, paint * light * rng.uniform(0.5, 1, (200, 1)), size)

    shown, turned = Codes(meaning, texture), Codes(meaning + change / 2, texture + change)
    known = Instances()
    known.learn("it", [view(shown, hue, 1.0, size)])
    assert "it" in known.recall(view(turned, hue, 0.55, size * (1, 1, 0.6)))[0]
    assert not known.recall(view(shown, hue + 0.12, 1.0, size))[0]


def test_a_no_raises_the_vigilance_for_good(robot):
    robot().say("the blue mug is Ann's mug")
    networks = Painted()
    networks.drift = 0.4
    fooled = robot(describer=networks)
    assert "workbench" in fooled.say("where is Ann's mug?")
    assert "will not take that for Ann's mug" in fooled.say("no, that is not it")
    assert "blue mug" in fooled.names and "blue mug" in robot(describer=networks).names
    assert "ann's mug" in robot().names


def test_a_version_1_name_keeps_working(robot, room, tmp_path):
    plain = Robot(room(DRILL), None, tmp_path)
    plain.say("the red thing is the brick")
    stored = json.loads((tmp_path / "names.json").read_text())
    old = [
        {k: v for k, v in it.items() if k not in ("views", "denied")} for it in stored["lessons"]
    ]
    (tmp_path / "names.json").write_text(json.dumps({"version": 1, "lessons": old}))
    assert robot().names == {"brick", "blue mug", "green mug"}


def test_a_labs_detector_names_things_instead(robot):
    seeing = robot(DRILL, detecting=True)
    assert seeing.names == {"red thing"}
    rgb = seeing.scene.frame().rgb.astype(int)
    left, top, width, height = cv2.boundingRect((rgb[..., 0] > 3 * rgb[..., 1]).astype(np.uint8))
    boxes = [(left, top, left + width, top + height), (0, 0, 30, 30), (np.nan,) * 4]
    detections = list(map(Detection, ("048_hammer", "cat", "dog"), [0.9] * 3, boxes))
    seeing.post(
        seeing.scene.perception.detect(seeing.scene.time, detections), seeing.scene.perception
    )
    seeing.say("pick up the tool")
    assert seeing.names == {"red hammer"} and seeing.picks() == ["c"]


def test_a_noun_outside_the_list_is_encoded(robot):
    robot(describer=(networks := Painted()))
    things = appearances(networks.crops, networks)
    code = next(it.meaning for it in things if "red" in it.colours) * 10
    chances = chances_of("the red widget", things, lambda texts: [code] * (texts == ["widget"]))
    assert sorted(chance > 0.5 for chance in chances) == [False, False, True]


def test_the_real_networks_name_a_cup_in_a_process_of_their_own(room):
    scene, describer = room(MUG), Describer()
    scene.perception = Perception(scene.profile, describer=(stand_in := Painted()))
    scene.watch()
    try:
        [cup] = describer.submit(stand_in.crops).result()
    finally:
        describer.close()
    assert chances_of("blue cup", [cup], None)[0] > SURE > 10 * chances_of("banana", [cup], None)[0]


def test_sal_see_prints_nouns_and_finds_things(room, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    frame = room({**MUG, "at": [0, 0]}).frame()
    cv2.imwrite("colour.png", frame.rgb[..., ::-1])
    cv2.imwrite("depth.tiff", frame.depth)
    see = ["see", "colour.png", "depth.tiff", "--intrinsics", "552.47", "552.47", "320", "240"]
    assert cli.run(see) == 0
    assert re.fullmatch(r"\(on \(blue (?!thing)[a-z ]+\) table\)\n", capsys.readouterr().out)
    assert cli.run([*see, "--find", "the cup", "--find", "red cup", "--find", "giraffe"]) == 0
    found, *absent = capsys.readouterr().out.splitlines()
    x, y = map(int, found.removeprefix("the cup\t").split())
    assert frame.rgb[y, x].argmax() == 2 and absent == ["red cup\t?", "giraffe\t?"]
