"""The gate, before a small application on a real socket."""

import os
import socket
from http.client import HTTPConnection

import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from sal_ros.console import gate
from sal_ros.console.address import HOST, listen
from sal_ros.console.server import Server


async def page(_):
    return PlainTextResponse("page")


async def greet(websocket):
    await websocket.accept()
    await websocket.send_text("hello")


def serve(any_user=False):
    routes = [Route("/", page), Route("/stop", page, methods=["POST"]), WebSocketRoute("/", greet)]
    listener = socket.create_server((HOST, 0))
    server = Server(listener, lambda: gate.Gate(Starlette(routes=routes), any_user))
    server.start()
    yield listener.getsockname()[1]
    server.close()


port = pytest.fixture(scope="module", name="port")(lambda: (yield from serve()))
shared_port = pytest.fixture(name="shared_port")(lambda: (yield from serve(any_user=True)))


def ask(port, headers=None, path="/"):
    connection = HTTPConnection(HOST, port)
    connection.request("GET" if path == "/" else "POST", path, headers=headers or {})
    response = connection.getresponse()
    connection.close()
    return response


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Host": "localhost:9", "Origin": "http://localhost:9"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_its_user_is_served_and_may_not_be_framed(port, headers):
    response = ask(port, headers)
    assert response.status == 200
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/", "/stop"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "localhost.elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ],
)
def test_other_hosts_and_origins_are_refused(port, headers, path):
    assert ask(port, headers, path).status == 403


def test_so_are_their_websockets(port):
    with connect(f"ws://{HOST}:{port}/", origin=f"http://{HOST}:{port}", proxy=None) as own:
        assert own.recv() == "hello"
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://{HOST}:{port}/", origin="http://elsewhere.invalid", proxy=None)


def test_another_user_is_refused_unless_it_is_shared(port, shared_port, monkeypatch):
    monkeypatch.setattr(gate, "user_of", lambda *_: os.getuid() + 1)
    assert (ask(port).status, ask(shared_port).status) == (403, 200)


def test_a_connection_is_its_users_only_while_it_is_open():
    with socket.create_server((HOST, 0)) as listener:
        with socket.create_connection(listener.getsockname()) as client:
            ends = client.getsockname(), listener.getsockname()
            assert gate.user_of(*ends) == os.getuid()
        assert gate.user_of(*ends) is None


def test_a_robot_keeps_its_port_on_loopback_and_gives_way_to_another():
    name = f"test {os.getpid()}"
    with listen(0, name) as first, listen(0, name) as second:
        address = first.getsockname()
        assert address[0] == "127.0.0.1"
        assert second.getsockname() != address
    with listen(0, name) as again:
        assert again.getsockname() == address
