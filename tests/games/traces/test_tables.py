from engine.trace.score import Score
from engine.trace.snapshot import DepthRow, PlyRow
from games.traces.tables import depth_lines, ply_table


def depth_row(depth, *pv):
    return DepthRow(depth, pv[0], pv[0], Score(0), pv, nodes=1, leaves=1, seconds=0)


def test_depths_come_deepest_first_with_each_change_of_mind_marked():
    lines = depth_lines([depth_row(1, "4"), depth_row(2, "3"), depth_row(3, "3")])
    assert [(line.depth, line.changed) for line in lines] == [
        ("3", False),
        ("2", True),
        ("1", False),
    ]


def test_moves_with_spaces_are_told_apart_in_a_line():
    assert depth_lines([depth_row(2, "8/5 6/5", "bar/22")])[0].line == "8/5 6/5, bar/22"


def test_bars_are_in_proportion_and_leaves_have_nothing_to_save():
    rows = [PlyRow(0, 1, 0, 0, 0, 3), PlyRow(1, 3, 0, 1, 3, 6), PlyRow(2, 6, 6, 0, 0, 0)]
    assert [(line.bar, line.cutoffs, line.saved) for line in ply_table(rows).lines] == [
        ("16.7", "0", "0%"),
        ("50", "1", "33%"),
        ("100", "–", "–"),
    ]
