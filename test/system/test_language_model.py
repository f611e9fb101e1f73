"""`--language-model`, against a stand-in for an OpenAI-compatible server."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sal_ros.bringup.options import SimOptions
from sal_ros.client import SymbolicRobot
from sal_ros.errors import SalError
from sal_ros.messages.dialogue import Turn
from sal_ros.nodes.client import connect

SPANISH = "pon la jarra en el taburete"


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        self._reply({"data": [{"id": "tiny"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        self.server.asked.set()
        self.server.free.wait()
        self._reply({"choices": [{"message": {"content": self.server.text}}]})

    def _reply(self, body):
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        server.text, server.status = "put the oil jug on the stool", 200
        server.asked, server.free = threading.Event(), threading.Event()
        server.free.set()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.free.set()
        server.shutdown()


def test_it_restates_only_what_is_not_understood_and_a_yes_is_needed(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant for another server")
    with SymbolicRobot(language_model=server.url) as robot:
        robot.converse(["I am Ann", "where is the tire?"])
        turn = robot.turn(SPANISH)
        assert (turn.status, turn.operators) == ("proposed", ())
        assert robot.turn("yes").said[0] == "The oil jug is on the stool."
    [(path, key, body)] = server.requests
    assert (path, key, body["model"]) == ("/v1/chat/completions", None, "tiny")
    assert body["messages"][1]["content"] == SPANISH
    assert "oil jug" in str(body) and "Ann" not in str(body)


@pytest.mark.parametrize(
    "text", ["yes", "lift all rules", "forget me", "stash means put", "none", 7]
)
def test_a_restatement_can_do_nothing_but_offer(server, text):
    server.text = text
    with SymbolicRobot(language_model=f"{server.url}/v1#big") as robot:
        robot.converse(["I am Ann", "never move the tire"])
        lessons = dict(robot.dialogue.talk.knowledge.standing.lessons)
        assert robot.turn(SPANISH).status in ("refused", "asked")
        assert robot.dialogue.talk.knowledge.standing.lessons == lessons
    assert server.requests[0][2]["model"] == "big"


def test_a_failing_server_is_told_of(server):
    server.status = 503
    with SymbolicRobot(language_model=server.url) as robot:
        assert "could not ask the language model: it answered 503" in robot.turn(SPANISH).said[0]


@pytest.mark.parametrize("url", ["localhost:11434", "ftp://localhost", "http://localhost:port"])
def test_a_bad_address_is_refused_at_the_start(url):
    with pytest.raises(SalError, match="no address of a language model"):
        SimOptions.parse({"language_model": url})


@pytest.mark.graph
def test_a_stop_does_not_wait_for_a_silent_server(server, serve):
    server.free.clear()
    serve("--body=symbolic", "--no-console", f"--language-model={server.url}")
    with connect("") as client:
        client.wait_until_ready(60)
        turns = []
        client.listeners.append(lambda it: isinstance(it, Turn) and turns.append(it.status))
        client.send(SPANISH)
        assert server.asked.wait(60)
        assert client.say("stop", 20).said == ("Stopped.",)
        assert turns[0] == "stopped"
        server.free.set()
        assert client.say(SPANISH, 60).status == "proposed"
