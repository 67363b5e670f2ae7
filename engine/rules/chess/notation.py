"""Moves as players type them. python-chess says why one is refused; our generator decides."""

import re
from dataclasses import dataclass

import chess

from engine.errors import AmbiguousMove, IllegalMove, InvalidInput, quoted

FIGURINES = str.maketrans("♙♘♗♖♕♔♟♞♝♜♛♚×", "PNBRQKPNBRQKx")
REMARKS = r"(?:e\.?p\.?|(?:dis|dbl)?\.?ch\.?|mate|[+#!?:†‡]){0,6}"
CASTLES = re.compile(rf"[o0]-?[o0](?P<long>-?[o0])?{REMARKS}")
PROMOTION = r"(?:[=/(]?(?P<promotion>[pnbrqk])\)?)?"
MOVE = re.compile(
    r"(?P<piece>[pnbrqk])??(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?(?P<target>[a-h][1-8])"
    + PROMOTION
    + REMARKS
)
# A pawn's capture by its two files alone: ed.
CAPTURE = re.compile(rf"(?P<file>[a-h])[x:]?(?P<target>[a-h]){PROMOTION}{REMARKS}")
NULL_MOVES = ("--", "z0", "0000", "@@@@", "null", "pass")
# P-K4, QxKBP. And a capital that is no piece's in English, such as Sf3, Cf3 or Кf3.
DESCRIPTIVE = re.compile(rf"[pnbrqk]{{1,3}}(?:-[nbrqk]{{1,2}}[1-8]|x[pnbrqk]{{1,3}}){REMARKS}")
TRANSLATED = re.compile(r"(?:[AC-JLMS-WZ]|[^\W\x00-\x7f]{1,2})[a-h1-8]?[-x:]?[a-h][1-8].*")
LONGEST_MOVE = 24


@dataclass(frozen=True, slots=True)
class Description:
    """As much of a move as was written, in lower case. What was left out is ""."""

    piece: str
    file: str
    rank: str
    target: str  # A square, or only its file.
    promotion: str = ""

    def starts_on(self, board: chess.Board, square: str) -> bool:
        piece = board.piece_at(chess.parse_square(square))
        return (
            piece is not None
            and piece.color == board.turn
            and self.piece in ("", piece.symbol().lower())
            and self.file in ("", square[0])
            and self.rank in ("", square[1])
        )

    def whereabouts(self) -> str:
        if self.file:
            return f" on {self.file}{self.rank}" if self.rank else f" on the {self.file}-file"
        return f" on rank {self.rank}" if self.rank else ""

    def fits(self, board: chess.Board, move: str) -> bool:
        return (
            move[2:4].startswith(self.target)
            and self.promotion in ("", move[4:])
            and self.starts_on(board, move[:2])
        )


def interpret(fen: str, legal: list[str], text: str) -> str:
    """The one move in `legal` that the text describes."""
    board = chess.Board(fen)
    descriptions = _descriptions(board, text)
    for description in descriptions:
        readings = [move for move in legal if description.fits(board, move)]
        if len(readings) == 1:
            return readings[0]
        if readings:
            labels = " or ".join(board.san(chess.Move.from_uci(move)) for move in readings)
            raise AmbiguousMove(f"{quoted(text)} is ambiguous: it could be {labels}", readings)
    if TRANSLATED.fullmatch(text):
        raise _unread(text, text)
    raise IllegalMove(f"{quoted(text)} is not legal: {_objection(board, descriptions[0])}")


def _unread(text: str, written: str) -> InvalidInput:
    if written.lower() in NULL_MOVES:
        return IllegalMove(f"{quoted(text)} is a null move, and a player cannot pass in chess")
    if DESCRIPTIVE.fullmatch(written.lower()):
        cause = "is in descriptive notation, which is not read"
    elif TRANSLATED.fullmatch(written):
        cause = "names its piece in another language, and only K, Q, R, B and N are read"
    else:
        cause = "is not a chess move"
    return InvalidInput(f"{quoted(text)} {cause}: write it like Nf3, e4 or g1f3")


def _descriptions(board: chess.Board, text: str) -> list[Description]:
    """The likelier first: a leading b may be a file or a bishop."""
    written = re.sub(r"^[0-9]+(\.+|…)", "", "".join(text.translate(FIGURINES).split()))
    written = written.replace("Kt", "N")[: LONGEST_MOVE + 1]
    home = "1" if board.turn == chess.WHITE else "8"
    if castles := CASTLES.fullmatch(written.lower()):
        return [Description("k", "e", home, ("c" if castles["long"] else "g") + home)]
    capture = CAPTURE.fullmatch(written.lower())
    if capture and abs(ord(capture["file"]) - ord(capture["target"])) == 1:
        file, target, promotion = capture.groups("")
        return [Description("p", file, "", target, promotion)]
    match = MOVE.fullmatch(written.lower()) if len(written) <= LONGEST_MOVE else None
    if not match:
        raise _unread(text, written)
    piece, file, rank, target, promotion = match.groups("")
    if file == "b" and not piece:
        as_file = Description("" if rank else "p", file, rank, target, promotion)
        as_bishop = Description("b", "", rank, target, promotion)
        if written[0] == "b" and target[0] == "b" and not rank:
            return [as_bishop, as_file]  # The pawn's move would be written b3, not bb3.
        if written[0] == "b":
            return [as_file] if rank else [as_file, as_bishop]
        if not written.isupper():
            return [as_bishop]
        return [as_file, as_bishop] if rank or promotion else [as_bishop, as_file]
    if not piece and not (file and rank):
        piece, file = "p", file or target[0]
    onto_rook = {"a" + home: "c" + home, "h" + home: "g" + home}
    if not piece and file + rank == "e" + home == chess.square_name(board.king(board.turn) or 0):
        target = onto_rook.get(target, target)
    return [Description(piece, file, rank, target, promotion)]


def _objection(board: chess.Board, wanted: Description) -> str:
    side = chess.COLOR_NAMES[board.turn].title()
    origins = [name for name in chess.SQUARE_NAMES if wanted.starts_on(board, name)]
    kind = chess.piece_name(chess.PIECE_SYMBOLS.index(wanted.piece)) if wanted.piece else "piece"
    if not origins:
        return f"{side} has no {kind}{wanted.whereabouts()}"
    if wanted.promotion in ("k", "p"):
        return "a pawn becomes a queen, a rook, a bishop or a knight"
    if any(wanted.fits(board, move.uci()) for move in board.pseudo_legal_moves):
        return "that leaves the king in check"
    if len(wanted.target) == 1:
        return f"no pawn{wanted.whereabouts()} can capture on the {wanted.target}-file"
    if origins == [chess.square_name(board.king(board.turn) or 0)] and (
        origins[0] + wanted.target in (("e8g8", "e8c8"), ("e1g1", "e1c1"))[board.turn]
    ):
        return _castling_objection(board, wanted.target)
    if wanted.promotion and wanted.target[1] not in "18":
        return "only a pawn that reaches the last rank is promoted"
    if len(origins) > 1:
        return f"none of {side}'s {kind}s can move to {wanted.target}"
    kind = chess.piece_name(board.piece_type_at(chess.parse_square(origins[0])) or 0)
    action = "be promoted on" if wanted.promotion else "move to"
    return f"the {kind} on {origins[0]} cannot {action} {wanted.target}"


def _castling_objection(board: chess.Board, target: str) -> str:
    king = chess.parse_square("e" + target[1])
    rook = chess.parse_square(("h" if target[0] == "g" else "a") + target[1])
    if not board.castling_rights & chess.BB_SQUARES[rook]:
        return "the right to castle on that side is gone"
    if chess.between(king, rook) & board.occupied:
        return "a piece stands between the king and the rook"
    return "the king cannot castle out of, through or into check"
