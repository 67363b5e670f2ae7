"""The dark squares' numbers, 1 to 32, and their names on a grid with Black at the bottom."""

from engine.errors import InvalidInput, quoted
from engine.rules.typed import square_name


def row_of(number: int) -> int:
    return (number - 1) // 4


def column_of(number: int) -> int:
    return 6 - 2 * ((number - 1) % 4) + row_of(number) % 2


SQUARE_NAMES = {number: square_name(column_of(number), row_of(number)) for number in range(1, 33)}
SQUARE_NUMBERS = {name: number for number, name in SQUARE_NAMES.items()}


def read_square(digits: str) -> int:
    if len(digits) > 2 or int(digits) not in SQUARE_NAMES:
        raise InvalidInput(f"{quoted(digits)} is not a square: they are numbered 1 to 32")
    return int(digits)
