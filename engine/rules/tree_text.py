"""Reading and writing typed trees, such as `min A[B[3, 12], C=4{1/2: 2, 1/2: 9}]`."""

import math
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NoReturn

from engine.errors import InvalidInput, quoted
from engine.rules.tree_ambiguity import ambiguities
from engine.rules.tree_python import ReadError, Translation, has_python_call, looks_like_python
from engine.rules.typed import as_fraction, number_text

MAX_NODES = 100_000
MAX_LEVELS = 200
LONGEST_NAME = 100
PROBABILITY_TOLERANCE = 1e-6
LARGEST_NUMBER = 1e308  # So that no average overflows, though probabilities may sum to just over 1.

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_ROLES = ("max", "min")
_WORD_END = r"""(?![^\s\[\](){},;:="])"""
_DECIMAL = r"(?:\d++\.?\d*+|\.\d+)(?:e[+-]?\d+)?"
_NUMBER = re.compile(
    rf"""(?P<sign>[+-]?)\s*
    (?: (?P<infinity>∞|infinity|\\?infty|inf)
      | (?P<whole>\d*+)(?P<vulgar>[¼-¾⅐-⅞])
      | (?P<decimal>{_DECIMAL}) (?: \s*/\s*(?P<divisor>{_DECIMAL}) | \s*(?P<percent>%) )?
    ){_WORD_END}""",
    re.IGNORECASE | re.VERBOSE,
)
# Before a colon, a comma between digits can only be a decimal comma.
_DECIMAL_COMMA = re.compile(r"(?P<number>\d+,\d+)\s*(?P<percent>%)?(?=\s*:)")
# Most of a large tree is such leaves, which need none of the checks that other numbers do.
_PLAIN_LEAF = re.compile(r" ?-?(?:0|[1-9][0-9]{0,14})(?=[,\])}])")
_BARE_NAME = re.compile(r"""[^\s\[\](){},;:="\d+.-][^\s\[\](){},;:="]*""")
_QUOTED_NAME = re.compile(r'"([^"\n]*)"')
_ROOT_ROLE = re.compile(r"\s*(max|min)(?:\s*:|(?=[\s\[({]))(?!\s*=[\s\[({])", re.IGNORECASE)
# What `write_tree` gives, in which a name may start with # or a quotation mark.
_COMPACT = re.compile(r'(?:min )?(?:"[^"\n]*"|[^\s()"])*+')
_STRING = r"""(?:"[^"\n]*"|(?<![^\s\[({,:])'[^'"\n]*')"""
_STRING_OR_COMMENT = re.compile(
    rf"{_STRING}|(?P<comment>#(?<![^\s\[\](){{}},]#)(?!\w+[\[({{=])[^\r\n]*)"
)
_SPACE = re.compile(r"\s*")
_TOKEN = re.compile(r"[^\s\[\](){},;:]+|.", re.DOTALL)


@dataclass(slots=True)
class TreeNode:
    name: str = ""
    value: float | None = None  # A leaf's utility or an inner node's estimate, for MAX.
    is_chance: bool = False
    probability: float = 1.0
    children: list["TreeNode"] = field(default_factory=list)


def read_tree(text: str) -> tuple[TreeNode, bool]:
    """The root, and whether MIN moves first."""
    if not _COMPACT.fullmatch(text):
        text = _STRING_OR_COMMENT.sub(lambda m: " " * len(m[0]) if m["comment"] else m[0], text)
    try:
        return _read(text)
    except ReadError as error:
        line = text.count("\n", 0, error.at) + 1
        column = error.at - text.rfind("\n", 0, error.at)
        raise InvalidInput(f"line {line}, column {column}: {error.cause}") from None


def _read(text: str) -> tuple[TreeNode, bool]:
    """In the notation, or else as Python."""
    nameless = re.sub(_STRING, lambda name: "x" * len(name[0]), text)
    for at, readings in ambiguities(nameless):
        raise ReadError(readings, at)
    if not has_python_call(nameless):
        if not looks_like_python(text):
            return _Reader(text).tree()
        with suppress(ReadError):
            return _Reader(text).tree()
    role = _ROOT_ROLE.match(text)
    prefix = f"{role[1]} " if role else ""
    source = re.sub(r"\S", " ", role[0]) + text[role.end() :] if role else text
    python = Translation(source, MAX_NODES, MAX_LEVELS)
    try:
        return _Reader(prefix + python.text).tree()
    except ReadError as error:
        raise ReadError(error.cause, python.source_of(error.at - len(prefix))) from None


def write_tree(root: TreeNode, min_first: bool) -> str:
    return ("min " if min_first else "") + _written(root)


def _written(node: TreeNode) -> str:
    value = "" if node.value is None else _exact(node.value)
    if not node.children and not node.name:
        return value
    head = _written_name(node.name) + (value and "=" + value)
    parts = []
    for child in node.children:
        parts.append((f"{_share(child.probability)}:" if node.is_chance else "") + _written(child))
    if not parts:
        return head
    return head + ("{%s}" if node.is_chance else "[%s]") % ",".join(parts)


def _written_name(name: str) -> str:
    bare = _BARE_NAME.fullmatch(name) and not _NUMBER.match(name) and name.lower() not in _ROLES
    return name if bare or not name else f'"{name}"'


def _exact(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


def _share(probability: float) -> str:
    """`1/3`, where the decimal would run to sixteen digits."""
    fraction = Fraction(probability).limit_denominator(1000)
    is_endless = float(fraction) == probability != round(probability, 10)
    return str(fraction) if is_endless else _exact(probability)


def _quotient(dividend: float, divisor: float) -> float:
    """Rounded once, so that 33.3% is the same double as 0.333."""
    if divisor == 1 or math.isinf(divisor) or not dividend / divisor <= LARGEST_NUMBER:
        return dividend / divisor
    return float(as_fraction(dividend) / as_fraction(divisor))


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.nodes = 0
        self.has_square = False
        self.round_groups: list[tuple[int, int]] = []  # Of leaves alone: where, and how many.
        self.leaves = 0
        self.latest_infinity = {1: -1, -1: -1}  # Where each sign's was last read.

    def tree(self) -> tuple[TreeNode, bool]:
        role = self.take(_ROOT_ROLE)
        min_first = role is not None and role[1].lower() == "min"
        root = self.node(level=0, is_min=min_first)
        if self.peek():
            self.fail(f"the tree has ended, but {self.found()} follows")
        self.check_round_groups()
        return root, min_first

    def check_round_groups(self) -> None:
        """Games of several players are written `[(1,2,6), (4,2,3)]`, with a utility for each."""
        sizes = {size for _, size in self.round_groups}
        size = sizes.pop() if len(sizes) == 1 else 0
        if self.has_square and size > 1 and size * len(self.round_groups) == self.leaves:
            self.fail(
                f"each round group may be one leaf with a utility for each of {size} players, or "
                f"a node with {size} leaves: give each leaf MAX's utility alone, or use square "
                "brackets throughout",
                self.round_groups[0][0],
            )

    def node(self, level: int, is_min: bool) -> TreeNode:
        self.nodes += 1
        if self.nodes > MAX_NODES:
            self.fail(f"a tree is limited to {MAX_NODES:,} nodes")
        self.leaves += 1
        if match := self.take(_PLAIN_LEAF):
            return TreeNode(value=float(match[0]))
        if self.peek() not in _CLOSERS and (value := self.number()) is not None:
            return TreeNode(value=value)
        start = self.at
        node = TreeNode(name=self.name(is_min))
        if self.peek() == "=" or (node.name and self.peek() == ":"):
            self.at += 1
            node.value = self.required_number("a value")
        if self.peek() in _CLOSERS:
            self.leaves -= 1
            opened = self.at
            self.children(node, level, is_min)
            if self.text[opened] != "(":
                self.has_square = True
            elif (node.name or opened == start) and not any(c.children for c in node.children):
                self.round_groups.append((opened, len(node.children)))  # Not `min(3, 5)`.
        elif node.value is None:
            self.at = start
            self.fail(f"expected a number or a subtree, but found {self.found()}")
        return node

    def name(self, is_min: bool) -> str:
        start = self.at
        if match := self.take(_QUOTED_NAME):
            name = match[1]
        elif match := self.take(_BARE_NAME):
            name = match[0]
            if name.lower() in _ROLES and self.peek() in ("[", "("):
                if name.lower() != _ROLES[is_min]:
                    self.fail(f"levels alternate, so this is a {_ROLES[is_min]} node", start)
                return ""
        else:
            return ""
        if len(name) > LONGEST_NAME:
            self.fail(f"a name is limited to {LONGEST_NAME} characters", start)
        if not name.isprintable():
            self.fail(f"the name {quoted(name)} has a character that cannot be shown", start)
        return name

    def children(self, node: TreeNode, level: int, is_min: bool) -> None:
        opened, closer = self.at, _CLOSERS[self.text[self.at]]
        if level == MAX_LEVELS:
            self.fail(f"a tree is limited to {MAX_LEVELS} levels")
        self.at += 1
        node.is_chance = closer == "}"
        separators, is_wrapper = set(), closer == ")" and self.peek() == "["
        while self.peek() != closer:
            if not self.peek():
                self.fail(f"this {self.text[opened]!r} is never closed", opened)
            if self.peek() in _CLOSERS.values():
                self.fail(f"expected {closer!r}, but found {self.found()}")
            probability = self.probability() if node.is_chance else 1.0
            child = self.node(level + 1, is_min if node.is_chance else not is_min)
            child.probability = probability
            node.children.append(child)
            if (following := self.peek()) in (",", ";"):
                separators.add(following)
                self.at += 1
            elif not child.children and (following.isdigit() or following == "-"):
                separators.add(" ")
            if len(separators) > 1 and ";" in separators:
                self.fail(
                    "semicolons are mixed with other separators, and may end rows or leaves: put "
                    "each row in brackets, or a comma between all leaves",
                    opened,
                )
        self.at += 1
        if is_wrapper and len(node.children) == 1 and not separators:
            self.fail(
                "these round brackets may only wrap the list, or be a level with one child: "
                "leave them out, or make them square",
                opened,
            )
        if not node.children:
            self.fail("a node needs at least one child", opened)
        total = math.fsum(child.probability for child in node.children)
        if node.is_chance and abs(total - 1) > PROBABILITY_TOLERANCE:
            self.fail(f"these probabilities sum to {number_text(total)}, not to 1", opened)
        if node.is_chance and min(self.latest_infinity.values()) > opened:
            self.fail("∞ and −∞ have no average, so a chance node cannot hold both", opened)

    def probability(self) -> float:
        start = self.at
        if match := self.take(_DECIMAL_COMMA):
            value = _quotient(
                float(match["number"].replace(",", ".")), 100 if match["percent"] else 1
            )
        else:
            value = self.required_number("a probability")
        if not 0 <= value <= 1:
            self.fail(f"a probability is from 0 to 1, not {number_text(value)}", start)
        if self.peek() != ":":
            self.fail(f"expected ':' after a probability, but found {self.found()}")
        self.at += 1
        return value

    def required_number(self, what: str) -> float:
        self.peek()
        value = self.number()
        if value is None:
            self.fail(f"expected {what}, but found {self.found()}")
        return value

    def number(self) -> float | None:
        start = self.at
        match = self.take(_NUMBER)
        if not match:
            return None
        sign = -1 if match["sign"] == "-" else 1
        if match["infinity"]:
            self.latest_infinity[sign] = start
            return sign * math.inf
        if match["vulgar"]:
            part = as_fraction(unicodedata.numeric(match["vulgar"]))
            dividend = float(match["whole"] or 0) * part.denominator + part.numerator
            value = _quotient(dividend, part.denominator)
        else:
            divisor = 100 if match["percent"] else float(match["divisor"] or 1)
            if divisor == 0:
                self.fail(f"{quoted(match[0])} divides by zero", start)
            value = _quotient(float(match["decimal"]), divisor)
        if not value <= LARGEST_NUMBER:
            self.fail(f"{quoted(match[0])} is too large; write inf for infinity", start)
        return sign * value

    def peek(self) -> str:
        """Skip white space, and give the next character: "" at the end."""
        character = self.text[self.at : self.at + 1]
        if not character.isspace():
            return character
        self.take(_SPACE)
        return self.text[self.at : self.at + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self.text, self.at)
        if match:
            self.at = match.end()
        return match

    def found(self) -> str:
        token = _TOKEN.match(self.text, self.at)
        return quoted(token[0]) if token else "the end of the text"

    def fail(self, cause: str, at: int | None = None) -> NoReturn:
        raise ReadError(cause, self.at if at is None else at)
