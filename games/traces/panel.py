"""All that the trace panel shows of one snapshot."""

from dataclasses import dataclass, replace

from engine.trace.snapshot import Candidate, Node, Player, Snapshot
from games.traces.branches import best_child, branches_of
from games.traces.figures import count_text, legible, rate_text, time_text
from games.traces.layout import Frame
from games.traces.picture import Picture, picture_of
from games.traces.tables import DepthLine, PlyTable, depth_lines, ply_table

# A phone gets a picture of its own, with fewer moves: the other shrunk would be unreadable.
DESK = Frame(580, 304)
PHONE = Frame(330, 304)
MOST_CANDIDATES = 9
_LONGEST_SHORT_MOVE = 6  # Characters. Longer moves get a wider column and smaller type.


@dataclass(frozen=True, slots=True)
class Panel:
    snapshot: Snapshot
    nodes: str
    time: str
    rate: str
    depths: tuple[DepthLine, ...]
    plies: PlyTable
    candidates: tuple[Candidate, ...]
    more_candidates: int
    desk: Picture | None
    phone: Picture | None
    description: str
    has_window: bool
    has_chance: bool
    has_probes: bool
    has_margins: bool
    has_long_moves: bool


def panel_of(snapshot: Snapshot, side: str) -> Panel:
    """`side` names the player to move at the root."""
    tree = _with_moves_to_come(snapshot)
    root = branches_of(tree, side or tree.player.name) if tree else None
    return Panel(
        snapshot=snapshot,
        nodes=count_text(snapshot.nodes),
        time=time_text(snapshot.seconds),
        rate=rate_text(snapshot.nodes, snapshot.seconds),
        depths=depth_lines(snapshot.depths),
        plies=ply_table(snapshot.plies),
        candidates=tuple(
            replace(each, score=legible(each.score))
            for each in snapshot.candidates[:MOST_CANDIDATES]
        ),
        more_candidates=max(0, len(snapshot.candidates) - MOST_CANDIDATES),
        desk=picture_of(root, DESK) if root else None,
        phone=picture_of(root, PHONE) if root else None,
        description=_description(tree, snapshot.depth) if tree else "",
        has_window=tree is not None and tree.alpha is not None,
        has_chance=tree is not None and _has_chance(tree),
        has_probes=tree is not None and _has_probes(tree),
        has_margins=any(each.score.margin is not None for each in snapshot.candidates),
        has_long_moves=any(len(each.label) > _LONGEST_SHORT_MOVE for each in snapshot.candidates),
    )


def _with_moves_to_come(snapshot: Snapshot) -> Node | None:
    """An open root keeps places for the moves known from the last pass, so its columns stay put."""
    tree = snapshot.tree
    if tree is None or tree.score is not None:
        return tree
    begun = {child.move for child in tree.children}
    to_come = sorted(
        candidate.label
        for candidate in snapshot.candidates
        if candidate.depth < snapshot.depth and candidate.move not in begun
    )
    return replace(tree, skipped=tree.skipped or tuple(to_come))


def _has_probes(node: Node) -> bool:
    return node.probe or any(map(_has_probes, node.children))


def _has_chance(node: Node) -> bool:
    return node.player is Player.CHANCE or any(map(_has_chance, node.children))


def _description(root: Node, depth: int) -> str:
    """The picture in words, for those who cannot see it.

    It avoids the word "move", so that voice control finds one thing of that name: the text box.
    """
    best = best_child(root)
    sentences = [f"The search tree at depth {depth}"]
    for child in root.children:
        sentence = f"{child.label}: {legible(child.score) if child.score else 'being searched'}"
        if child is best:
            sentence += ", the best" if root.score else ", the best so far"
        if child.score and child.skipped:
            sentence += f", {len(child.skipped)} cut"
        sentences.append(sentence)
    if root.omitted:
        sentences.append(f"And {root.omitted} more")
    return ". ".join(sentences) + "."
