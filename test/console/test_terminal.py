"""The chat in a terminal."""

import os
import pty
import re
import select
import subprocess
import sys

import pytest

UP, LEFT, BACKSPACE, CTRL_D = "\x1b[A", "\x1b[D", "\x7f", "\x04"


@pytest.mark.graph
def test_a_line_is_recalled_and_edited_and_no_log_comes_between_turns(tmp_path):
    terminal, attached = pty.openpty()
    command = [sys.executable, "-m", "sal_ros", "sim", "--body", "symbolic", "--home", tmp_path]
    command += ["--namespace", f"lab{os.getpid()}"]
    variables = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), attached)
    shown = b""

    def until(text):
        """What the terminal shows, once this has appeared and the prompt is back."""
        nonlocal shown
        while "you>" not in shown.decode(errors="replace").partition(text)[2]:
            assert select.select([terminal], [], [], 120)[0], shown
            shown += os.read(terminal, 65536)
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", shown.decode())

    robot = subprocess.Popen(command, env=variables, **streams)
    os.close(attached)
    try:
        assert "The console is at http://127.0.0.1:" in until("Ctrl-C")
        os.write(terminal, b"where is the tire?\r")
        until("robot> The tire is on the stool.")
        os.write(terminal, f"{UP}{LEFT}{BACKSPACE * 4}oil jug\r".encode())
        turns = until("robot> The oil jug is on the workbench.").partition("you>")[2]
        os.write(terminal, CTRL_D.encode())
        assert robot.wait(60) == 0
    finally:
        robot.terminate()
        robot.wait()
        os.close(terminal)
    lines = [line.strip() for line in turns.split("\n")[1:]]
    assert [line for line in lines if line and not line.startswith(("you>", "robot>"))] == []
