import pytest

from sal_ros.documents import DocumentError
from sal_ros.simulation.scene import MAX_OBJECTS, load_scene

CLEAN = "objects:\n  - {name: cafe cup, model: cup, colour: red, rests_on: stool}\n"
BOX = "model: box, rests_on"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("colour", "color").encode(),
        CLEAN.replace("cafe cup", "Café  Cup").replace("stool", "Stool").encode(),
        CLEAN.replace("model: cup", "model: CUP").encode(),
    ],
    ids=["bom", "utf-16", "crlf", "color", "capitals and accents", "model in capitals"],
)
def test_a_file_as_people_save_it_gives_the_same_scene(scene_of, saved):
    assert scene_of(saved) == scene_of(CLEAN.encode())


def test_a_name_that_yaml_would_take_for_a_value_stays_a_name(scene_of):
    scene = scene_of(f"name: no, {BOX}: stool", f"name: 007, {BOX}: no")
    assert [item.name for item in scene.objects] == ["no", "007"]


@pytest.mark.parametrize(
    ("entries", "trouble"),
    [
        ([f"name: a, {BOX}: stool", "name: b, model: box, rest_on: a"], "line 3: 'rest_on' is not"),
        (["name: a, model: box"], "line 2: 'rests_on' is missing"),
        (["name: a, model: anvil, rests_on: stool"], "line 2: 'model': 'anvil' is none of jug"),
        (["name: a, model: a.stl, rests_on: stool"], "there is no file"),
        ([f"name: a, colour: redd, {BOX}: stool"], "'redd' is not a colour"),
        ([f"name: a, colour: 'rgb(300,0,0)', {BOX}: stool"], "is not a colour"),
        ([f"name: a, size: big, {BOX}: stool"], "line 2: 'size'"),
        ([f"name: a, at: [0.1], {BOX}: stool"], "'at' is too short"),
        ([f"name: a, name: b, {BOX}: stool"], "line 2: 'name' is given twice"),
        ([f"name: [a, {BOX}: stool"], "line 2: not valid YAML"),
        ([f"name: nothing, {BOX}: stool"], "needs the name 'nothing'"),
        ([f"name: a, {BOX}: shelf"], "'a' rests on 'shelf', which is not in the scene"),
        ([f"name: a, {BOX}: b", f"name: b, {BOX}: a"], "'a', 'b' form a cycle"),
        ([f"name: a, {BOX}: stool", f"name: A, {BOX}: stool"], "'a' is used more than once"),
        ([f"name: a, {BOX}: stool", f"name: b, {BOX}: a", f"name: c, {BOX}: a"], "both rest on"),
        ([f"name: b{n}, {BOX}: stool" for n in range(MAX_OBJECTS + 1)], "too many objects"),
        ([b""], "is empty"),
        ([b"just words"], "expected keys"),
        ([CLEAN.replace("cafe", "café").encode("latin-1")], "UTF-8"),
        ([b"objects: &a [*a]"], "more than"),
        ([b"objects: " + b"[" * 5000], "nests too deeply"),
    ],
)
def test_a_broken_scene_is_refused_by_name(scene_of, entries, trouble):
    with pytest.raises(DocumentError, match=trouble):
        scene_of(*entries)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DocumentError, match=r"gone\.yaml: No such file"):
        load_scene(tmp_path / "gone.yaml")
