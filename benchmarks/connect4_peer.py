"""BitBully, a perfect player of Connect Four, as the judge of our moves."""

from bitbully import BitBully, Board

from engine import Position


def board_of(position: Position) -> Board:
    return Board([int(column) - 1 for column in position.text()])


def move_scores(peer: BitBully, position: Position) -> dict[str, int]:
    """Each legal move's exact score for the mover, on the scale of `solve`."""
    scores = peer.score_all_moves(board_of(position))
    return {move: scores[int(move) - 1] for move in position.legal_moves()}


def result_of(score: int) -> int:
    return (score > 0) - (score < 0)
