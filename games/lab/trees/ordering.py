"""The same tree with its moves in another order."""

import math
from dataclasses import replace
from enum import Enum
from random import Random

from engine.rules.tree_text import TreeNode
from games.lab.trees.typed import TypedTree


class Order(Enum):
    BEST = "best"
    WORST = "worst"
    RANDOM = "random"


def reordered(tree: TypedTree, order: Order, seed: int = 0) -> TypedTree:
    """Best and worst are by true value, for whoever moves. A chance node's outcomes stay put."""
    random = Random(seed)

    def arrange(node: TreeNode, is_min: bool) -> tuple[TreeNode, float]:
        if not node.children:
            return node, node.value or 0
        below = is_min if node.is_chance else not is_min
        valued = [arrange(child, below) for child in node.children]
        if node.is_chance:
            value = math.fsum(c.probability * worth for c, worth in valued if c.probability)
        else:
            value = (min if is_min else max)(worth for _, worth in valued)
            if order is Order.RANDOM:
                random.shuffle(valued)
            else:
                valued.sort(key=lambda pair: pair[1], reverse=is_min == (order is Order.WORST))
        return replace(node, children=[child for child, _ in valued]), value

    return replace(tree, root=arrange(tree.root, tree.min_first)[0])
