import importlib.util

import huggingface_hub
import pytest

from sal_ros.errors import SalError
from sal_ros.speech import models
from sal_ros.speech.whisper import Whisper


@pytest.fixture
def offline(monkeypatch):
    def unreachable(*_, **__):
        raise ConnectionError

    return lambda: monkeypatch.setattr(huggingface_hub, "snapshot_download", unreachable)


def test_the_second_run_needs_no_hub(offline):
    first = models.fetch()
    offline()
    assert models.fetch() == first


def test_a_first_run_without_the_hub_says_what_to_do(offline, monkeypatch, tmp_path):
    offline()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with pytest.raises(SalError, match="name a folder"):
        models.fetch()


def test_models_come_from_a_folder(offline, tmp_path):
    hub = models.fetch()
    offline()
    (tmp_path / "whisper").symlink_to(hub.whisper)
    assert models.fetch(tmp_path) == models.Models(tmp_path / "whisper", None)
    for name in ("own.onnx", "own.onnx.json"):
        (tmp_path / name).touch()
    assert models.fetch(tmp_path).voice == tmp_path / "own.onnx"


def test_a_folder_without_whisper_or_with_a_damaged_one_is_named(tmp_path):
    with pytest.raises(SalError, match=f"{tmp_path} holds no Whisper"):
        models.fetch(tmp_path)
    for name in ("tokenizer.json", "model.bin"):
        (tmp_path / name).touch()
    with pytest.raises(SalError, match=f"{tmp_path} is damaged"):
        Whisper(models.fetch(tmp_path).whisper)


def test_it_listens_without_piper(monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != "piper" and find(name))
    assert models.fetch() == models.Models(models.fetch_whisper(), None)
