"""A typed tree's evaluation: the estimate that was typed at the node."""

import cython
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.rules.tree import Tree

from engine.errors import InvalidInput
from engine.evaluation.terms import Feature
from engine.rules.tree_text import TreeNode

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position


class TreeEvaluator(Evaluator):
    features = (Feature("estimate", 1, "The number typed after `=`."),)

    def measure(self, position: Position, out: Values) -> cython.void:
        out[0] = position.utility()

    def check_depth(self, position: Position, depth: int) -> None:
        require_estimates(cython.cast(Tree, position).node(), depth, "root")


def require_estimates(node: TreeNode, depth: int, path: str) -> None:
    if depth == 0:
        if node.value is None:
            raise InvalidInput(
                f"the depth limit stops at {node.name or path}, which has no estimate: "
                "write one before its bracket, as in =4[2,9]"
            )
        return
    for index, child in enumerate(node.children):
        if child.children:
            require_estimates(child, depth if node.is_chance else depth - 1, f"{path}/{index}")
