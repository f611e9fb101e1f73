"""Pretrained models, from the model hub on first need."""

import sys
from collections.abc import Sequence
from pathlib import Path

from sal_ros.errors import SalError


def download(repository: str, files: Sequence[str]) -> Path:
    """The folder of the files that match, with progress on stderr. Raises SalError."""
    from huggingface_hub import snapshot_download

    print(f"Fetching {repository} from the model hub (once) ...", file=sys.stderr, flush=True)
    try:
        return Path(snapshot_download(repository, allow_patterns=list(files)))
    except Exception as error:  # The hub's client lets its HTTP library's own errors through.
        raise SalError(
            f"Cannot fetch {repository} from the model hub ({type(error).__name__}); "
            "try again when online, or name a folder of models."
        ) from error


def model_folder(repository: str, files: Sequence[str], folder: Path | None = None) -> Path:
    """Where those files of a model are: in the user's `folder`, in the cache, or else downloaded.

    The user's has a folder for each model, named as the last part of its repository.
    Raises SalError.
    """
    if folder is not None:
        own = folder.expanduser() / repository.rpartition("/")[2]
        if missing := [file for file in files if not (own / file).is_file()]:
            raise SalError(f"{own} has no {missing[0]}; copy it there from {repository}.")
        return own
    from huggingface_hub import try_to_load_from_cache

    cached = [try_to_load_from_cache(repository, file) for file in files]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parents[files[0].count("/")]
    return download(repository, files)
