"""Changes to one node. Each gives a new tree, and the node to keep selected."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from engine import InvalidInput
from engine.rules.tree_text import TreeNode
from games.lab.trees.typed_tree import Path, TypedTree


class Edit(Enum):
    ADD = "add"
    REMOVE = "remove"
    LEFT = "left"
    RIGHT = "right"
    CHANCE = "chance"


@dataclass(frozen=True, slots=True)
class Labels:
    name: str
    value: float | None
    probabilities: Sequence[float] = ()  # Of a chance node's outcomes.


def relabelled(tree: TypedTree, path: Path, labels: Labels) -> TypedTree:
    tree = TypedTree.read(tree.text())
    node = tree.at(path)
    if labels.value is None and not node.children:
        raise InvalidInput("a leaf needs a value")
    node.name, node.value = labels.name, labels.value
    if node.is_chance:
        if len(labels.probabilities) != len(node.children):
            raise InvalidInput(f"give {len(node.children)} probabilities, one for each outcome")
        for child, probability in zip(node.children, labels.probabilities, strict=True):
            child.probability = probability
    return _checked(tree)


def edited(tree: TypedTree, path: Path, edit: Edit) -> tuple[TypedTree, Path]:
    tree = TypedTree.read(tree.text())
    node = tree.at(path)
    if edit is Edit.ADD:
        _add_child(node)
    elif edit is Edit.CHANCE:
        if not node.children:
            raise InvalidInput("a chance node needs outcomes: add a child first")
        node.is_chance = not node.is_chance
        _share_equally(node)
    elif not path:
        raise InvalidInput("the root cannot be moved or removed")
    elif edit is Edit.REMOVE:
        _remove_child(tree.at(path[:-1]), path[-1])
        path = path[:-1]
    else:
        siblings = tree.at(path[:-1]).children
        place = min(max(path[-1] + (1 if edit is Edit.RIGHT else -1), 0), len(siblings) - 1)
        siblings.insert(place, siblings.pop(path[-1]))
        path = (*path[:-1], place)
    return _checked(tree), path


def _add_child(node: TreeNode) -> None:
    if node.children:
        node.children.append(TreeNode(value=0))
    else:  # A leaf's value moves down to its first child.
        node.children, node.value = [TreeNode(value=node.value)], None
    _share_equally(node)


def _remove_child(parent: TreeNode, index: int) -> None:
    del parent.children[index]
    left = sum(child.probability for child in parent.children)
    if not parent.children:
        parent.value, parent.is_chance = parent.value or 0, False
    elif parent.is_chance and left:
        for child in parent.children:
            child.probability /= left
    else:
        _share_equally(parent)


def _share_equally(node: TreeNode) -> None:
    for child in node.children:
        child.probability = 1 / len(node.children) if node.is_chance else 1


def _checked(tree: TypedTree) -> TypedTree:
    """The reader knows every rule, but its place would be in a text that nobody typed."""
    try:
        return TypedTree.read(tree.text())
    except InvalidInput as error:
        raise InvalidInput(str(error).split(": ", 1)[-1]) from None
