"""A PDDL file as nested lists of lower-case words, each of which knows its line."""

from functools import cache
from pathlib import Path

from lark import Lark, Token, Transformer, UnexpectedInput

from sal_ros import files
from sal_ros.errors import SalError
from sal_ros.pddl.model import PddlError

MAX_CHARACTERS = 8_000_000
MAX_DEPTH = 32

_GRAMMAR = r"""
start: (form | WORD)*
form: OPEN (form | WORD)* ")"
OPEN: "("
WORD: /\??[^\s();?]+|\?/
%ignore /\s+|;[^\n]*/
"""


class Form(list["Form | Token"]):
    """What stands between two brackets."""

    line = 1
    depth = 0

    @property
    def head(self) -> str:
        return str(self[0]) if self and isinstance(self[0], Token) else ""


Node = Form | Token


class MistakeError(Exception):
    """Something is wrong at a line. The message is a clause."""

    def __init__(self, place: Node | int, clause: str) -> None:
        super().__init__(clause)
        self.line = place if isinstance(place, int) else place.line


class _Forms(Transformer):
    def start(self, parts: list[Node]) -> Form:
        return Form(parts)

    def form(self, parts: list[Node]) -> Form:
        form = Form(parts[1:])
        form.line = parts[0].line or 1
        form.depth = 1 + max((part.depth for part in form if isinstance(part, Form)), default=0)
        if form.depth > MAX_DEPTH:
            raise MistakeError(form, f"brackets nest more than {MAX_DEPTH} deep")
        return form


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Forms())


def read_text(path: Path) -> str:
    """Its comments may be in any encoding. Raises PddlError."""
    try:
        return files.read_text(path, MAX_CHARACTERS, errors="replace")
    except SalError as error:
        raise PddlError(str(error)) from error


def parse(text: str) -> Form:
    """All that stands at the top of a file. Raises MistakeError."""
    try:
        forms: object = _parser().parse(text.lower())
    except UnexpectedInput as error:
        closing = getattr(error, "token", "") == ")"
        clause = "this ')' closes nothing" if closing else "the file ends with a ')' missing"
        raise MistakeError(error.line, clause) from error
    assert isinstance(forms, Form)
    return forms
