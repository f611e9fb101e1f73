"""Other spellings of a word: its singular, and the slips that fingers make in it."""

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {
    key: (row, at + row / 2) for row, keys in enumerate(_KEYBOARD) for at, key in enumerate(keys)
}


def singulars(word: str) -> set[str]:
    """What the word may be the plural of."""
    endings = {"s": "", "es": "", "ies": "y", "ves": "fe"}
    return {word.removesuffix(end) + stem for end, stem in endings.items() if word.endswith(end)}


def is_slip(typed: str, meant: str) -> bool:
    """Whether one slip of the fingers turns `meant` into `typed`.

    Plain edit distance would take a mug for a jug and a clock for a block. So the first letter
    must stand, and in a short word a wrong or extra letter must come from a neighbouring key.
    """
    if typed == meant or min(len(typed), len(meant)) < 3 or not (typed + meant).isalpha():
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), None)
    at = min(len(typed), len(meant)) if at is None else at
    if typed == meant[:at] + meant[at : at + 2][::-1] + meant[at + 2 :]:
        return True
    if at == 0:
        return False
    if typed == meant[:at] + meant[at + 1 :]:
        return True
    long = len(meant) > 5
    if typed[:at] + typed[at + 1 :] == meant:
        return long or any(_neighbours(typed[at], key) for key in meant[at - 1 : at + 1])
    if len(typed) == len(meant) and typed[at + 1 :] == meant[at + 1 :]:
        return long or (len(meant) > 3 and _neighbours(typed[at], meant[at]))
    return False


def _neighbours(one: str, other: str) -> bool:
    if one not in _KEYS or other not in _KEYS:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[one], _KEYS[other], strict=True))
