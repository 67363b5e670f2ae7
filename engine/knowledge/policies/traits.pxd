from engine.rules.bits cimport Bits, bit, has, popcount
from engine.rules.chess.board cimport PAWN, ROOK, BoardRef, reach_of

cdef enum:
    TRAITS = 6
    FROM_KING = 15 * 8  # Up to seven ranks either way, and seven files.

cdef enum:  # Where each trait has its rows.
    SQUARE = 0
    NEARNESS = SQUARE + 3 * 6 * 64
    REACH = NEARNESS + 2 * 6 * FROM_KING
    MENACE = REACH + 6 * 16 * 4
    GROUND = MENACE + 6 * 256
    CONTEST = GROUND + 6 * 16 * 8
    TRAIT_ROWS = CONTEST + 6 * 4 * 3 * 2 * 4

cdef struct Cover:  # The squares that one side attacks.
    Bits once
    Bits twice
    Bits by_pawns
    Bits by_lesser[6]  # By kind: with something cheaper.

cdef struct Scene:  # What the traits of all the mover's moves have in common.
    Cover ours
    Cover theirs
    Bits taken
    Bits mine
    Bits dearer[6]  # By kind: the rival's pieces that are worth more, but for the king.
    Bits loose  # The rival's pieces that one more attacker would win.
    Bits exposed  # Ours that are short of a guard.
    Bits rival_king
    Bits court  # The squares beside him.
    Bits behind_ours  # The squares with one of our pawns further up the file.
    Bits behind_theirs
    Bits beside_theirs  # Those that one of their pawns could come to attack.
    int turn
    int turning  # A square xor this is that square as seen from our end, with our king on the left.
    int king_seen  # The rival's.
    int stage  # From 0 in the endgame to 2 in the opening.
    int alarm  # We stand to lose: 0 nothing, 1 a pawn, 2 a piece, 3 the king.

ctypedef Scene* SceneRef

cdef void set_scene(BoardRef board, SceneRef scene) noexcept nogil
cdef void find_cover(BoardRef board, int side, Cover* cover) noexcept nogil
cdef void find_targets(BoardRef board, SceneRef scene) noexcept nogil

cdef inline int from_king(int seen, int king) noexcept nogil:
    cdef int files = (seen & 7) - (king & 7)
    return ((seen >> 3) - (king >> 3) + 7) * 8 + max(files, -files)

cdef inline int menace(SceneRef scene, int kind, Bits attacks) noexcept nogil:
    """Six bits: what these attacks threaten, whether they check, and whether they rescue."""
    cdef int row = min(3, popcount(attacks & (scene.dearer[kind] | scene.loose)))
    row = row * 2 + (attacks & scene.dearer[kind] != 0)
    row = row * 2 + (attacks & scene.dearer[<int>ROOK] != 0)
    row = row * 2 + (attacks & scene.rival_king != 0)
    return row * 2 + (attacks & scene.exposed != 0)

cdef inline int ground(SceneRef scene, int square) noexcept nogil:
    """Four bits, which tell an open file, an outpost and a passed pawn."""
    cdef int row = has(scene.behind_ours, square) * 2 + has(scene.behind_theirs, square)
    return (row * 2 + has(scene.beside_theirs, square)) * 2 + has(scene.ours.by_pawns, square)

cdef inline void find_traits(
    SceneRef scene, int kind, int origin, int square, int* rows
) noexcept nogil:
    """Of the piece on `origin`, were it on `square`."""
    cdef Bits attacks = reach_of(scene.turn, kind, square, scene.taken ^ bit(origin)) & ~bit(origin)
    cdef Bits barred = scene.theirs.by_lesser[kind]
    cdef int seen = square ^ scene.turning
    cdef int moves = min(15, popcount(attacks & ~(scene.mine | barred)))
    cdef int attack = (
        has(scene.theirs.once, square) + has(barred, square) + has(scene.theirs.by_pawns, square))
    cdef int guards = has(scene.ours.once, square) + has(scene.ours.twice, square)
    guards -= (kind != <int>PAWN) & (square != origin) & (guards > 0)  # It was one of them.
    cdef int in_danger = has(barred, square) | (attack > 0) & (guards == 0)
    cdef int contest = ((kind * 4 + attack) * 3 + guards) * 2 + has(scene.theirs.twice, square)

    rows[0] = SQUARE + (scene.stage * 6 + kind) * 64 + seen
    rows[1] = NEARNESS + (kind * 2 + (scene.stage > 0)) * FROM_KING + from_king(seen, scene.king_seen)
    rows[2] = REACH + (kind * 16 + moves) * 4 + min(3, popcount(attacks & scene.court))
    rows[3] = MENACE + ((kind * 64 + menace(scene, kind, attacks)) * 2 + in_danger) * 2
    rows[3] += scene.alarm > 1
    rows[4] = GROUND + (kind * 16 + ground(scene, square)) * 8 + (seen >> 3)
    rows[5] = CONTEST + contest * 4 + scene.alarm
