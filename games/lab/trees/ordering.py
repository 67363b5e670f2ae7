"""The same tree with its moves in another order."""

from dataclasses import replace
from enum import Enum
from random import Random

from engine.evaluation.averages import Exact, as_exact, total_of, weights_of
from engine.rules.tree_text import TreeNode
from games.lab.trees.typed_tree import TypedTree


class Order(Enum):
    BEST = "best"
    WORST = "worst"
    RANDOM = "random"


def reordered(tree: TypedTree, order: Order, seed: int = 0) -> TypedTree:
    """Best and worst are by true value, for whoever moves. A chance node's outcomes stay put."""
    random = Random(seed)

    def arrange(node: TreeNode, is_min: bool) -> tuple[TreeNode, Exact]:
        if not node.children:
            return node, as_exact(node.value or 0)
        below = is_min if node.is_chance else not is_min
        valued = [arrange(child, below) for child in node.children]
        if node.is_chance:
            weights = weights_of([child.probability for child in node.children])
            value = total_of(w * worth for w, (_, worth) in zip(weights, valued, strict=True) if w)
        else:
            value = (min if is_min else max)(worth for _, worth in valued)
            if order is Order.RANDOM:
                random.shuffle(valued)
            else:
                valued.sort(key=lambda pair: pair[1], reverse=is_min == (order is Order.WORST))
        return replace(node, children=[child for child, _ in valued]), value

    return replace(tree, root=arrange(tree.root, tree.min_first)[0])
