"""Asks an OpenAI-compatible server to restate a line in English that the grammar reads."""

import json
import os
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import unquote, urlsplit

from sal_ros.errors import SalError
from sal_ros.faculty import Faculty
from sal_ros.language.words import MAX_LINE
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Restate, Restated

KEY = "SAL_LANGUAGE_MODEL_KEY"
"""The environment variable whose value, if any, is sent as a bearer token."""
PATIENCE = 30.0
"""Seconds for which the server may be silent."""
MAX_REPLY = 1_000_000

INSTRUCTIONS = """\
A person has said the next message to a robot arm, in any language. Say it again in plain English, \
in one line of one of these forms, and write nothing else.

Orders, which "then" may join: pick up A; put A on B; put A in B; put A beside B; put A to the \
left of B; put A to the right of B; put A in front of B; put A behind B; swap A and B; clear B; \
give me A; push A to the left; push A to the right; stand A up.
Questions: where is A? what is on B? is A on B? what colour is A? how many A are there?
Rules: never move A; never put A on B.

If it is none of these, write: none

The robot sees: {things}."""


class LanguageModel(Faculty):
    def __init__(self, url: str) -> None:
        """`http://HOST:PORT/v1`, with `#NAME` if not for its first model. Raises SalError."""
        try:
            self._url = urlsplit(url)
            self._address = (self._url.hostname or "", self._url.port)
        except ValueError:
            self._address = ("", None)
        if not self._address[0] or self._url.scheme not in ("http", "https"):
            raise SalError(
                f"{url!r} is no address of a language model, as http://localhost:11434 is."
            )
        self._model = unquote(self._url.fragment)

    def receive(self, message: Message) -> list[Message]:
        """It waits for the server, so a node calls it on a thread of its own."""
        return [self._restate(message)] if isinstance(message, Restate) else []

    def _restate(self, request: Restate) -> Restated:
        instructions = INSTRUCTIONS.format(things=", ".join(request.things))
        roles = {"system": instructions, "user": request.text}
        try:
            self._model = self._model or self._call("models")["data"][0]["id"]
            chat = {
                "model": self._model,
                "messages": [{"role": role, "content": text} for role, text in roles.items()],
                "temperature": 0,
            }
            text = self._call("chat/completions", chat)["choices"][0]["message"]["content"]
            # A model may think aloud before it answers.
            return Restated(id=request.id, text=text.strip().splitlines()[-1][:MAX_LINE])
        except (OSError, HTTPException) as error:
            trouble = getattr(error, "strerror", "") or str(error)
        except (ValueError, LookupError, TypeError, AttributeError):
            trouble = "its reply is no chat completion"
        return Restated(id=request.id, trouble=trouble.lower() or "the connection failed")

    def _call(self, path: str, body: object = None) -> Any:
        """Straight to that server: no proxy and no redirection can take the line elsewhere."""
        kind = HTTPSConnection if self._url.scheme == "https" else HTTPConnection
        headers = {"Content-Type": "application/json"}
        if key := os.environ.get(KEY):
            headers["Authorization"] = f"Bearer {key}"
        with closing(kind(*self._address, timeout=PATIENCE)) as connection:
            target = f"{self._url.path.rstrip('/') or '/v1'}/{path}"
            method, content = ("POST", json.dumps(body)) if body else ("GET", None)
            connection.request(method, target, content, headers)
            response = connection.getresponse()
            if response.status != 200:
                raise HTTPException(f"it answered {response.status} {response.reason}")
            return json.loads(response.read(MAX_REPLY))
