"""Positions and moves in the addresses of other sites. Nothing is fetched."""

import re
from urllib.parse import parse_qsl, unquote

from engine.errors import InvalidInput, quoted

FIELDS = ("fen", "xgid", "pos", "position", "pgn", "moves", "movelist")

_ADDRESS = re.compile(r"(?i)https?://\S.*|(?:[a-z\d-]+\.)+[a-z]{2,}[/?].*")
_IN_PATH = re.compile(
    r"/(?:pgn|opening/[^/?]+)/([^?]+)"
    r"|(XGID=[^?&]+|(?<=[/?])(?:(?:[1-8pnbrqkPNBRQK]{1,8}/){7}|[BW]:[BW])[^/?&]+)"
)
_VARIANT = re.compile(
    r"(?i)[/=](chess960|crazyhouse|antichess|atomic|horde|kingOfTheHill|racingKings|threeCheck)\b"
)


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text))


def from_address(address: str) -> str:
    """The text of the position that its page shows."""
    if variant := _VARIANT.search(address):
        raise InvalidInput(f"only standard chess is played here, not {quoted(variant[1])}")
    page, _, fragment = address.partition("#")
    query = parse_qsl(page.partition("?")[2], keep_blank_values=True)
    fields = {name.lower(): value for name, value in query}
    if given := [fields[name] for name in FIELDS if name in fields]:
        text = "\n".join(given).replace("_", " ")
    elif found := _IN_PATH.search(unquote(page)):
        text = re.sub(r"_|\+(?=\S)", " ", found[1] or found[2])
    else:
        raise InvalidInput(
            f"the address {quoted(address)} holds no position, and its page is not fetched: "
            "copy the position or the moves from that page"
        )
    return _up_to(text, fields.get("ply", fragment))


def _up_to(text: str, ply: str) -> str:
    """A page that is given a list of moves may show the board after only some of them."""
    if not re.fullmatch(r"\d{1,4}", ply) or re.search(r"[/:\[{(]", text):
        return text
    return " ".join(re.sub(r"\b\d{1,4}\.+", " ", text).split()[: int(ply)]) or "startpos"
