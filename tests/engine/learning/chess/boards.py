import chess


def board_of(diagram, turn=0):
    *digits, black = map(int, diagram)
    board = chess.Board(None)
    for square in chess.SQUARES:
        if code := sum((digit >> square & 1) << place for place, digit in enumerate(digits)):
            kind = chess.ROOK if code == 7 else code
            board.set_piece_at(square, chess.Piece(kind, not black >> square & 1))
            board.castling_rights |= (code == 7) << square
    board.turn = not turn
    return board
