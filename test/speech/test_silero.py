import os
import subprocess
import sys


def test_onnx_runtime_keeps_no_telemetry(tmp_path):
    """With it on, it leaves a device id and a queue of events in the user's cache."""
    variables = {**os.environ, "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    variables.pop("ORT_DISABLE_TELEMETRY", None)
    program = "from sal_ros.speech.silero import Silero; Silero()"
    subprocess.run([sys.executable, "-c", program], env=variables, check=True)
    assert not list(tmp_path.iterdir())
