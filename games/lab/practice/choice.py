"""Which exercise a link names."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from django import forms

from engine import InvalidInput, Position
from engine.algorithms.orders import ORDERS
from engine.catalogue import game_of
from games.lab.forms import RangeField
from games.lab.links import Query, lab_url, position_query, read_position, x_text
from games.lab.practice.exercise import Convention, Exercise, Kind, Size
from games.lab.practice.game_exercise import from_position
from games.lab.practice.generator import LAST_SEED, seeded
from games.lab.practice.keys import key_of
from games.lab.practice.keys.key import Key
from games.lab.practice.keys.monte_carlo import iteration_to_work
from games.lab.trees.names import named
from games.lab.trees.typed_tree import TypedTree

MAX_PRACTICE_NODES = 130


class ChoiceForm(forms.Form):
    kind = forms.TypedChoiceField(
        label="Kind",
        choices=[(kind.value, kind.title) for kind in Kind],
        coerce=Kind,
        required=False,
        empty_value=Kind.ALPHABETA,  # type: ignore[arg-type]  # The stubs allow only a string.
        initial=Kind.ALPHABETA.value,
    )
    size = forms.TypedChoiceField(
        choices=[(size.value, size.value.capitalize()) for size in Size],
        coerce=Size,
        required=False,
        empty_value=Size.SMALL,  # type: ignore[arg-type]
    )
    seed = forms.IntegerField(label="Number", min_value=1, max_value=LAST_SEED, required=False)
    strict = forms.BooleanField(label="Cut only on >, not on a tie", required=False)
    fail_hard = forms.BooleanField(label="Fail-hard", required=False)
    order = forms.ChoiceField(
        label_suffix="", choices=[("", "Left to right"), *ORDERS.items()], required=False
    )
    value_range = RangeField(
        label_suffix="", required=False, widget=forms.TextInput({"placeholder": "-10, 10"})
    )

    @classmethod
    def showing(cls, chosen: "ExerciseChoice") -> Self:
        form = cls(initial=chosen.choice)
        kinds = form.fields["kind"]
        assert isinstance(kinds, forms.ChoiceField)
        kinds.choices = [(kind.value, kind.title) for kind in chosen.kinds]
        return form

    def applied_to(self, exercise: Exercise) -> Exercise:
        data = self.cleaned_data
        return exercise.under(Convention(data["strict"], data["fail_hard"]), data["order"])

    def checked(self) -> dict[str, Any]:
        """Raises InvalidInput."""
        for field in self:
            for error in field.errors:
                raise InvalidInput(f"{field.label}: {str(error).removesuffix('.')}")
        return self.cleaned_data


@dataclass(frozen=True)
class ExerciseChoice:
    """An exercise and where it comes from: a seed, or else a position."""

    exercise: Exercise
    size: Size | None = None  # None for a typed tree, which is as large as it was typed.
    seed: int | None = None
    position: Position | None = None

    @cached_property
    def key(self) -> Key:
        return key_of(self.exercise)

    @property
    def kinds(self) -> list[Kind]:
        """Those that the same source can be set as."""
        if self.position is None:
            return list(Kind)
        if self.size is None:
            return _kinds_for(self.exercise.tree)
        has_chance = self.exercise.tree.has_chance
        return [Kind.EXPECTIMINIMAX] if has_chance else [Kind.MINIMAX, Kind.CUTS, Kind.ALPHABETA]

    @property
    def title(self) -> str:
        kind = self.exercise.kind.title
        if self.size is None:
            return f"{kind} on your own tree"
        if self.position is not None:
            return f"{kind} from a game of {game_of(self.position).title}"
        return f"{kind}, {self.size.value}, no. {self.seed}"

    @property
    def has_board(self) -> bool:
        return self.position is not None and self.size is not None

    @property
    def maximiser(self) -> str:
        """Who MAX is on the board."""
        return game_of(self.position).sides[self.position.turn] if self.position else ""

    @property
    def source(self) -> Query:
        return {} if self.position is None else position_query(self.position)

    @property
    def choice(self) -> dict[str, str]:
        exercise, convention = self.exercise, self.exercise.convention
        ends = () if self.seed else exercise.value_range or ()
        choice = {
            "kind": self.exercise.kind.value,
            "size": self.size and self.size.value,
            "strict": convention.strict and "true",
            "fail_hard": convention.fail_hard and "true",
            "order": exercise.kind is not Kind.ORDER and exercise.order,
            "value_range": ",".join(map(x_text, ends)),
            "seed": self.seed,
        }
        return {name: str(value) for name, value in choice.items() if value}

    @property
    def url(self) -> str:
        return lab_url("lab:exercise", {**self.source, **self.choice})

    @property
    def next_url(self) -> str:
        following = {"seed": str((self.seed or 0) % LAST_SEED + 1)}
        return lab_url("lab:exercise", self.choice | following)


def chosen_by(query: Mapping[str, str]) -> ExerciseChoice:
    """Raises InvalidInput."""
    form = ChoiceForm(query)
    kind, size, seed = (form.checked()[name] for name in ("kind", "size", "seed"))
    if "game" not in query:
        return ExerciseChoice(form.applied_to(seeded(kind, size, seed or 1)), size, seed or 1)
    position = read_position(query)
    if game_of(position).playable:
        exercise = form.applied_to(from_position(position, kind, size))
        return ExerciseChoice(exercise, size, position=position)
    exercise = _on_typed_tree(position, kind, form.cleaned_data["value_range"])
    chosen = ExerciseChoice(form.applied_to(exercise), position=position)
    if not chosen.key.slots:
        raise InvalidInput("nothing in this tree's search depends on x, so there is nothing to ask")
    return chosen


def _kinds_for(tree: TypedTree) -> list[Kind]:
    """The usual one first."""
    if tree.is_maxn:
        return [Kind.MAXN]
    if tree.unknown is not None:
        return [Kind.UNKNOWN]
    if tree.has_chance:
        return [Kind.EXPECTIMINIMAX, Kind.STAR1, Kind.MCTS]
    return [Kind.ALPHABETA, Kind.CUTS, Kind.MINIMAX, Kind.EXPECTIMINIMAX, Kind.MCTS]


def _on_typed_tree(position: Position, kind: Kind, ends: tuple[float, float] | None) -> Exercise:
    tree = TypedTree.read(position.text())
    if not 1 < tree.size <= MAX_PRACTICE_NODES:
        raise InvalidInput(
            f"an exercise has 2 to {MAX_PRACTICE_NODES} nodes, and this tree has {tree.size:,}"
        )
    kinds = _kinds_for(tree)
    if kind not in kinds:
        kind = Kind.STAR1 if ends and Kind.STAR1 in kinds else kinds[0]
    exercise = Exercise(named(tree), kind)
    if kind is Kind.STAR1:
        values = [node.value for node in tree.nodes() if node.value is not None]
        return replace(exercise, value_range=ends or (min(values), max(values)))
    if kind is Kind.UNKNOWN and tree.has_chance:
        return replace(exercise, value_range=ends)
    if kind is Kind.MCTS:
        iteration = iteration_to_work(exercise, 2) or iteration_to_work(exercise, 1)
        if iteration is None:
            raise InvalidInput(
                "none of this tree's first iterations can be worked by hand: chance or a tie "
                "decides each selection"
            )
        return replace(exercise, iteration=iteration)
    return exercise
