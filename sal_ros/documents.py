"""Read a YAML file that a person wrote into a checked model, naming the line and key at fault."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from sal_ros.errors import SalError
from sal_ros.innerese import read

MAX_BYTES = 256_000
MAX_NODES = 50_000


class DocumentError(SalError):
    """A file is missing, is not YAML, or does not fit its model."""


class Document(BaseModel):
    """A mapping in such a file. A misspelt key is an error rather than a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def _one_fact(text: str) -> str:
    if not isinstance(read(text), tuple):
        raise ValueError("a fact stands in brackets, as in (shut drawer)")
    return text


Facts = Annotated[tuple[Annotated[str, AfterValidator(_one_fact)], ...], Field(max_length=1000)]
"""Those of a lab's own predicates that hold at the start."""

D = TypeVar("D")


def load(path: Path, model: type[D]) -> D:
    """Validators find the file's folder in their context, under "folder". Raises DocumentError."""
    try:
        with path.open("rb") as file:
            text = file.read(MAX_BYTES + 1)
        if len(text) > MAX_BYTES:
            raise DocumentError(f"{path} is larger than {MAX_BYTES:,} bytes.")
        # Scalars stay text until the model types them, so a thing can be named "no" or "007".
        tree = yaml.compose(text, yaml.BaseLoader)
        if tree is None:
            raise DocumentError(f"{path} is empty.")
        _check_keys(path, tree)
        return TypeAdapter(model).validate_python(
            yaml.load(text, yaml.BaseLoader), context={"folder": path.resolve().parent}
        )
    except OSError as error:
        raise DocumentError(f"Cannot read {path}: {error.strerror}.") from error
    except yaml.MarkedYAMLError as error:
        # Text that is pasted from a web page has these, and they look like any other space.
        if (at := text.find(":\N{NO-BREAK SPACE}".encode())) >= 0:
            line = text.count(b"\n", 0, at) + 1
            raise DocumentError(
                f"{path}, line {line}: ':' has a no-break space after it."
            ) from error
        mark = error.context_mark if "flow" in (error.context or "") else error.problem_mark
        line = mark.line + 1 if mark else 1
        raise DocumentError(f"{path}, line {line}: not valid YAML: {error.problem}.") from error
    except yaml.YAMLError as error:
        raise DocumentError(f"{path} is not plain text in UTF-8; save it as that.") from error
    except RecursionError as error:
        raise DocumentError(f"{path} nests too deeply.") from error
    except ValidationError as error:
        assert tree is not None
        raise DocumentError(_explain(path, tree, error)) from error


def save(documents: Document | Sequence[Document], path: Path) -> Path:
    """Write one, or a list of them, for `load` to read."""
    path.write_text(yaml.safe_dump(to_jsonable_python(documents, exclude_none=True)))
    return path


def _check_keys(path: Path, tree: yaml.Node) -> None:
    """Refuse a repeated key, of which YAML would silently keep the last, and runaway aliases."""
    pending = [tree]
    for _ in range(MAX_NODES):
        if not pending:
            return
        node = pending.pop()
        if isinstance(node, yaml.SequenceNode):
            pending += node.value
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if str(key.value) in seen:
                    line = key.start_mark.line + 1
                    raise DocumentError(f"{path}, line {line}: '{key.value}' is given twice.")
                seen.add(str(key.value))
                pending.append(value)
    raise DocumentError(f"{path} holds more than {MAX_NODES:,} values.")


def _explain(path: Path, tree: yaml.Node, error: ValidationError) -> str:
    # A misspelt key is also a missing one, and the misspelling is the better clue.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    key = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), None)
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if fault["type"] == "extra_forbidden":
        message = f"'{key}' is not a known key"
    elif fault["type"] == "missing":
        message = f"'{key}' is missing" if fault["loc"][-1] == key else f"'{key}' is too short"
    elif fault["input"] == "" and fault["loc"][-1:] == (key,):
        message = f"'{key}' has no value"
    elif fault["type"] == "model_type":
        message = "expected keys with values, as in 'key: value'"
    elif key:
        message = f"'{key}': {message[0].lower()}{message[1:]}"
    where = f", line {_line(tree, fault['loc'])}" if fault["loc"] else ""
    return f"{path}{where}: {message}."


def _line(node: yaml.Node, location: Sequence[int | str]) -> int:
    for part in location:
        if isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if key.value == part), node)
        elif isinstance(node, yaml.SequenceNode) and part in range(len(node.value)):
            node = node.value[part]
    return int(node.start_mark.line) + 1
