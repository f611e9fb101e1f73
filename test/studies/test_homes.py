import pytest

from sal_ros.cli import run


def copy(home, *copies):
    return run(["memory", "copy", "--home", str(home), *map(str, copies)])


def test_each_copy_starts_from_the_prepared_home_and_goes_its_own_way(start, home, tmp_path):
    start().say("stash means put")
    start.end()
    (home / "logs").mkdir()
    first, second = tmp_path / "study" / "p1", tmp_path / "study" / "p2"
    assert copy(home, first, second) == 0
    assert not (first / "logs").exists()
    assert not any(path.stat().st_mode & 0o077 for path in (first, *first.iterdir()))
    start(first).say("stow means put")
    lessons = start(second).say("what have I taught you?")
    assert "stash" in lessons
    assert "stow" not in lessons


def test_a_home_in_use_is_not_copied(start, home, tmp_path, capsys):
    start()
    assert copy(home, tmp_path / "p1") == 2
    assert "running" in capsys.readouterr().err
    assert not (tmp_path / "p1").exists()


@pytest.mark.parametrize("second", ["taken", "p1", "p1/inner", "home/inner", "home"])
def test_nothing_is_copied_if_any_copy_would_overwrite(start, home, tmp_path, second):
    start()
    start.end()
    (tmp_path / "taken").mkdir()
    assert copy(home, tmp_path / "p1", tmp_path / second) == 2
    assert not (tmp_path / "p1").exists()


def test_a_copy_that_fails_leaves_nothing(start, home, tmp_path):
    start()
    start.end()
    (home / "names.json").symlink_to("nowhere")
    assert copy(home, tmp_path / "study" / "p1") == 2
    assert not list((tmp_path / "study").iterdir())
