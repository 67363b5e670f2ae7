from engine.evaluation.chess.layers cimport Changes, Rows
from engine.rules.bits cimport Bits
from engine.rules.chess.board cimport BoardRef

cdef enum:
    CASTLING_ROOK = 7

cdef struct Diagram:  # All that the network reads of a board, in 32 bytes.
    Bits digits[3]  # Of each square's code, in binary: its kind plus one, or CASTLING_ROOK.
    Bits black

ctypedef Diagram* DiagramRef

cdef Diagram diagram_of(BoardRef board) noexcept nogil
cdef Bits coded(DiagramRef diagram, int code) noexcept nogil
cdef int stage_of(DiagramRef diagram) noexcept nogil
cdef int material_lead(DiagramRef diagram) noexcept nogil
cdef int orientation_of(DiagramRef diagram, int side) noexcept nogil
cdef void find_changes(
    DiagramRef before, DiagramRef after, int orientation, Changes* out
) noexcept nogil
cdef void list_rows(DiagramRef diagram, Bits squares, int orientation, Rows* out) noexcept nogil
