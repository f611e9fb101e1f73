import pytest

from tools import environment


@pytest.fixture
def built(tmp_path, monkeypatch):
    """The parts built so far, in a checkout whose installers only keep that list."""
    parts = []
    monkeypatch.setattr(environment, "STORE", tmp_path)
    monkeypatch.setattr(environment, "PREFIX", tmp_path)
    monkeypatch.setattr(environment, "BUILT", tmp_path / "built")
    monkeypatch.setattr(environment, "INTERFACES", tmp_path / "interfaces")
    for part in ("conda", "pip"):
        (tmp_path / part).write_text("pins")
        monkeypatch.setattr(environment, f"{part.upper()}_PINS", tmp_path / part)
        monkeypatch.setattr(environment, f"_install_{part}_part", lambda p=part: parts.append(p))
    return parts


def test_only_an_outdated_part_is_built_again(built):
    environment.ensure()
    environment.ensure()
    environment.PIP_PINS.write_text("other pins")
    environment.ensure()
    assert built == ["conda", "pip", "pip"]


def test_an_interrupted_build_is_redone_even_if_the_pins_change_back(built, monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    environment.ensure()
    environment.PIP_PINS.write_text("other pins")
    with monkeypatch.context() as patch:
        patch.setattr(environment, "_install_pip_part", interrupted)
        with pytest.raises(SystemExit, match="interrupted"):
            environment.ensure()
    environment.PIP_PINS.write_text("pins")
    environment.ensure()
    assert built == ["conda", "pip", "pip"]


def test_an_interface_package_is_dropped_once_its_source_has_changed(built):
    source, package = environment.INTERFACES / "my_msgs", environment.BUILT / "my_msgs"
    for folder in (source, package):
        folder.mkdir(parents=True)
    (source / "Word.msg").write_text("string text")
    (package / "stamp").write_text(environment.interfaces_stamp("my_msgs"))
    environment.ensure()
    assert package.exists()
    (source / "Word.msg").write_text("string[] text")
    environment.ensure()
    assert not package.exists()
