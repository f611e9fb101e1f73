import pytest

from sal_ros.simulation.scene import load_scene


@pytest.fixture
def scene_of(tmp_path):
    """Load a scene from the entries of its `objects`, or from a whole file's bytes."""

    def load(*entries):
        path = tmp_path / "scene.yaml"
        if isinstance(entries[0], bytes):
            path.write_bytes(entries[0])
        else:
            path.write_text("objects:\n" + "".join(f"  - {{{entry}}}\n" for entry in entries))
        return load_scene(path)

    return load
