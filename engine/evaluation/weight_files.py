"""Weights as a file: one JSON object, from each feature's name to its weight."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from engine.errors import InvalidInput, quoted

LARGEST_FILE = 64_000  # Bytes. The longest list of features needs under a thousand.
_SHAPE = 'the file must hold one object of weights, such as {"centre": 3}'


def weights_text(weights: Mapping[str, float]) -> str:
    return json.dumps(weights, indent=2) + "\n"


def decoded(content: bytes) -> str:
    """UTF-8, or the UTF-16 that Windows programs write; with or without a byte-order mark."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise InvalidInput("the file is not text: it should be JSON, in UTF-8") from None


def read_weights(text: str) -> dict[str, Any]:
    """Raises InvalidInput. The names and numbers have yet to be checked against a game."""
    try:
        # As floats, since Python refuses a very long integer without saying whose it is.
        found = json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_once, parse_int=float)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidInput(f"this is not JSON: {error.msg.lower()}, at {place}") from None
    except RecursionError:
        raise InvalidInput(_SHAPE) from None
    if not isinstance(found, dict) or not found:
        raise InvalidInput(_SHAPE)
    return found


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for name, times in Counter(name for name, _ in pairs).items():
        if times > 1:
            raise InvalidInput(f"{quoted(name)} is given a weight {times} times: keep one")
    return dict(pairs)
