import json
import subprocess
import sys

import pytest

SAL = (sys.executable, "-m", "sal_ros")


@pytest.fixture
def sal():
    """Run a command to its end."""

    def run(*arguments, stdin=""):
        command = [*SAL, *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def talk(sal):
    """Pipe lines to `sal sim --json`, or to another command that talks, and return the report."""

    def run(lines, *options, command="sim"):
        flags = ["--json", *["--no-console"] * (command != "chat")]
        ended = sal(command, *flags, *options, stdin="".join(f"{line}\n" for line in lines))
        assert ended.returncode == 0, ended.stderr
        return json.loads(ended.stdout)

    return run


@pytest.fixture
def serve():
    """Start `sal sim --serve` and wait until it is ready."""
    servers = []

    def start(*options):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        server = subprocess.Popen([*SAL, "sim", "--serve", *map(str, options)], **pipes)
        servers.append(server)
        assert server.stdout.readline() == "ready\n", server.stderr.read()
        return server

    yield start
    for server in servers:
        server.terminate()
        server.communicate()
