"""A typed tree with the names that the explorer gives its nodes."""

from engine.rules.tree_names import NodeNames
from games.lab.trees.typed_tree import TypedTree


def named(tree: TypedTree) -> TypedTree:
    """A copy in which each node has a name of its own. Only the root may be left without."""
    tree = TypedTree.read(tree.text())
    names = NodeNames(tree.root)
    for node in tree.nodes():
        node.name = names[node]
    return tree
