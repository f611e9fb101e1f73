"""Checked values that hold Innerese, for messages and for what is stored."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator

from sal_ros.innerese.expressions import Expr
from sal_ros.innerese.text import InnereseError, read, write


def _expression(value: object) -> Expr:
    if isinstance(value, tuple):
        return value
    if isinstance(value, str):
        return read(value)
    raise InnereseError("Innerese travels as text.")


if TYPE_CHECKING:
    Innerese = Expr
else:
    # An expression in Python and its text in JSON.
    Innerese = Annotated[Any, PlainValidator(_expression), PlainSerializer(write, when_used="json")]


class Value(BaseModel):
    """Frozen and checked."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)
