"""What the picture of a tree says about each node, before anything has a place."""

from dataclasses import dataclass
from enum import Enum

from engine.trace.score import Bound
from engine.trace.snapshot import Ending, Node, Player
from games.traces.figures import counted, legible, probability_text


class State(Enum):
    """The values are the classes of the style sheet."""

    DONE = "done"
    BEST = "best"  # On the line that the search expects.
    OPEN = "open"  # Entered, and not yet left.
    WAITING = "wait"  # A move of an open node that the search has not come to.
    CUT = "cut"  # A move that was never searched.
    MORE = "more"  # Stands for moves that have no room.


@dataclass(frozen=True, slots=True)
class Branch:
    state: State
    label: str
    player: Player | None = None  # None if the search did not enter the position.
    value: str = ""
    window: tuple[str, ...] = ()  # α and β, or nothing.
    tip: str = ""
    children: tuple["Branch", ...] = ()  # Those searched, in visiting order; then the others.
    omitted: int = 0
    probe: bool = False

    @property
    def css(self) -> str:
        return f"{self.state.value} probe" if self.probe else self.state.value


def branches_of(root: Node, name: str) -> Branch:
    """The tree under `root`, which is labelled `name`."""
    return _branch(root, name, on_best_line=True)


def best_child(node: Node) -> Node | None:
    """The child that gave `node` its score, or that leads so far if `node` is open."""
    if node.player is Player.CHANCE:
        return None
    children = [child for child in node.children if not child.probe]
    if node.score is not None:
        return next((child for child in children if child.score == node.score), None)
    sign = 1 if node.player is Player.MAX else -1
    exact = [
        (sign * child.score.value, child)
        for child in children
        if child.score is not None and child.score.bound is Bound.EXACT
    ]
    return max(exact, key=lambda pair: pair[0])[1] if exact else None


def _branch(node: Node, label: str, on_best_line: bool) -> Branch:
    is_open = node.ending is Ending.OPEN
    best = best_child(node) if on_best_line else None
    searched = [_branch(child, _label(child), child is best) for child in node.children]
    unsearched = [
        Branch(State.WAITING if is_open else State.CUT, move, tip="" if is_open else node.note)
        for move in node.skipped
    ]
    return Branch(
        state=State.OPEN if is_open else State.BEST if on_best_line else State.DONE,
        label=label,
        player=node.player,
        value="…" if node.score is None else legible(node.score).short,
        window=_window(node),
        tip=_tip(node),
        children=(*searched, *unsearched),
        omitted=node.omitted,
        probe=node.probe,
    )


def _label(node: Node) -> str:
    if node.probability is None:
        return node.label
    return f"{node.label} · {probability_text(node.probability)}"


def _window(node: Node) -> tuple[str, ...]:
    alpha, beta = node.alpha_out or node.alpha, node.beta_out or node.beta
    if alpha is None or beta is None:
        return ()
    return f"α {legible(alpha).short}", f"β {legible(beta).short}"


def _tip(node: Node) -> str:
    lines = [node.note] if node.note else []
    entered = f"Visit {node.visit:,}"
    if node.alpha is not None and node.beta is not None:
        entered += f" with α {node.alpha.short}, β {node.beta.short}"
    lines.append(entered if node.nodes == 1 else f"{entered}; {counted(node.nodes, 'node')}")
    return "\n".join(lines)
