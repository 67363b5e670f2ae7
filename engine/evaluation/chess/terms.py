"""The positional terms, each for one side: `us`, playing up the board.

Each army holds its squares as it sees them, so those of `them` are flipped before use.
"""

import cython
from cython.cimports.engine.evaluation.chess.army import (
    ArmyRef,
    Score,
    add_attacks,
    ahead_of,
    behind,
    distance,
    gap,
    pair,
    passed_pawns_of,
)
from cython.cimports.engine.evaluation.chess.terms import (
    BISHOP_PAIR,
    HOME_CENTRE,
    KING_ATTACK,
    KING_SHELTER,
    MAX_DANGER,
    MINOR_PIECES,
    MOBILITY,
    OUTPOST_RANKS,
    PASSED_PAWNS,
    PAWN_STRUCTURE,
    PLACEMENT,
    ROOK_FILES,
    SPACE,
    TEMPO,
    THREATS,
    Scores,
)
from cython.cimports.engine.rules.bits import Bits, bit, lowest, popcount
from cython.cimports.engine.rules.chess.attacks import (
    DARK_SQUARES,
    FILE_A,
    RANK_1,
    beside,
    bishop_attacks,
    flip,
    knight_attacks,
    pawn_attacks,
    rook_attacks,
)
from cython.cimports.engine.rules.chess.board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK


def score_pieces(us: ArmyRef, them: ArmyRef, out: Scores) -> cython.void:
    """Placement, mobility and rook files. This also maps the attacks for `score_position`."""
    taken: Bits = us.all | flip(them.all)
    stuck: Bits = us.kinds[PAWN] & (taken >> 8 | RANK_1 << 8)
    room: Bits = ~(stuck | us.kinds[KING] | flip(them.attacks[PAWN]))
    mobility: Score = 0
    placement: Score = pawn_placement(us) + us.worth.squares[KING][us.king]
    out[ROOK_FILES] = 0
    pieces: Bits = us.kinds[KNIGHT]
    while pieces:
        attacks: Bits = knight_attacks(lowest(pieces))
        placement += us.worth.squares[KNIGHT][lowest(pieces)]
        mobility += us.worth.knight_mobility[reach(us, them, KNIGHT, attacks, room)]
        pieces &= pieces - 1
    # Bishops and rooks see through the pieces with which they form a battery.
    pieces = us.kinds[BISHOP]
    while pieces:
        attacks = bishop_attacks(lowest(pieces), taken ^ us.kinds[QUEEN])
        placement += us.worth.squares[BISHOP][lowest(pieces)]
        mobility += us.worth.bishop_mobility[reach(us, them, BISHOP, attacks, room)]
        pieces &= pieces - 1
    pieces = us.kinds[ROOK]
    while pieces:
        attacks = rook_attacks(lowest(pieces), taken ^ us.kinds[QUEEN] ^ us.kinds[ROOK])
        moves: cython.int = reach(us, them, ROOK, attacks, room)
        placement += us.worth.squares[ROOK][lowest(pieces)]
        mobility += us.worth.rook_mobility[moves]
        out[ROOK_FILES] += rook_file(us, them, lowest(pieces), moves)
        pieces &= pieces - 1
    pieces = us.kinds[QUEEN]
    while pieces:
        attacks = bishop_attacks(lowest(pieces), taken) | rook_attacks(lowest(pieces), taken)
        placement += us.worth.squares[QUEEN][lowest(pieces)]
        mobility += us.worth.queen_mobility[reach(us, them, QUEEN, attacks, room)]
        pieces &= pieces - 1
    out[PLACEMENT] = placement
    out[MOBILITY] = mobility


def score_position(us: ArmyRef, them: ArmyRef, out: Scores) -> cython.void:
    bishops: Bits = us.kinds[BISHOP]
    out[PAWN_STRUCTURE] = pawn_structure(us, them)
    out[PASSED_PAWNS] = passed_pawns(us, them)
    out[KING_SHELTER] = king_shelter(us, them)
    out[KING_ATTACK] = king_attack(us, them)
    out[THREATS] = threats(us, them)
    out[BISHOP_PAIR] = (
        us.worth.bishop_pair if bishops & DARK_SQUARES and bishops & ~DARK_SQUARES else 0
    )
    out[MINOR_PIECES] = minor_pieces(us, them)
    out[SPACE] = space(us, them)
    out[TEMPO] = us.worth.tempo * us.to_move


def reach(us: ArmyRef, them: ArmyRef, kind: cython.int, attacks: Bits, room: Bits) -> cython.int:
    """Record a piece's attacks, and count its useful moves."""
    add_attacks(us, kind, attacks)
    # No test comes first: the processor would guess it wrong too often.
    us.pressure += us.worth.attacker[kind] * (attacks & flip(them.zone) != 0)
    us.pressure += us.worth.attack * popcount(attacks & flip(them.attacks[KING]))
    return popcount(attacks & room)


def pawn_placement(us: ArmyRef) -> Score:
    score: Score = 0
    pawns: Bits = us.kinds[PAWN]
    while pawns:
        score += us.worth.squares[PAWN][lowest(pawns)]
        pawns &= pawns - 1
    return score


def minor_pieces(us: ArmyRef, them: ArmyRef) -> Score:
    pawns: Bits = us.kinds[PAWN]
    bishops: Bits = us.kinds[BISHOP]
    contested: Bits = flip(them.attacks[PAWN] | ahead_of(them.attacks[PAWN]))
    outposts: Bits = OUTPOST_RANKS & us.attacks[PAWN] & ~contested
    in_the_way: cython.int = popcount(bishops & DARK_SQUARES) * popcount(pawns & DARK_SQUARES)
    in_the_way += popcount(bishops & ~DARK_SQUARES) * popcount(pawns & ~DARK_SQUARES)
    return (
        us.worth.knight_outpost * popcount(us.kinds[KNIGHT] & outposts)
        + us.worth.bishop_outpost * popcount(bishops & outposts)
        + us.worth.sheltered_minor * popcount((us.kinds[KNIGHT] | bishops) & pawns >> 8)
        + us.worth.bishop_pawn * in_the_way
        + us.worth.knight_pawn * popcount(us.kinds[KNIGHT]) * popcount(pawns)
    )


def rook_file(us: ArmyRef, them: ArmyRef, square: cython.int, moves: cython.int) -> Score:
    file: Bits = FILE_A << (square & 7)
    if not file & us.kinds[PAWN]:
        return us.worth.half_open_file if file & them.kinds[PAWN] else us.worth.open_file
    beyond_king: cython.bint = (square & 7 < us.king) == (us.king < 4)
    if moves <= 3 and us.king < 8 and beyond_king and not us.castling:
        return us.worth.cornered_rook
    return 0


def pawn_structure(us: ArmyRef, them: ArmyRef) -> Score:
    pawns: Bits = us.kinds[PAWN]
    rivals: Bits = flip(them.kinds[PAWN])
    supportable: Bits = beside(pawns | ahead_of(pawns))
    isolated: Bits = pawns & ~(supportable | beside(behind(pawns)))
    backward: Bits = pawns & ~supportable & ~isolated & (rivals | flip(them.attacks[PAWN])) >> 8
    score: Score = (
        us.worth.doubled * popcount(pawns & behind(pawns))
        + us.worth.isolated * popcount(isolated)
        + us.worth.backward * popcount(backward)
        + us.worth.exposed * popcount((isolated | backward) & ~behind(rivals))
        + us.worth.supported * popcount(pawns & us.attacks[PAWN])
    )
    abreast: Bits = pawns & pawns << 1 & ~FILE_A
    while abreast:
        score += us.worth.phalanx[lowest(abreast) >> 3]
        abreast &= abreast - 1
    return score


def passed_pawns(us: ArmyRef, them: ArmyRef) -> Score:
    passed: Bits = passed_pawns_of(us, them)
    taken: Bits = us.all | flip(them.all)
    barred: Bits = taken | (flip(them.attacked) & ~us.attacked)
    score: Score = us.worth.supported_passer * popcount(passed & us.attacks[PAWN])
    runs_home: cython.bint = False
    while passed:
        square: cython.int = lowest(passed)
        rank: cython.int = square >> 3
        path: Bits = ahead_of(bit(square))
        score += (
            us.worth.passed[rank]
            + us.worth.central_passer * (3 - gap(2 * (square & 7), 7) // 2)
            + us.worth.own_king_distance[rank] * min(5, distance(us.king, square + 8))
            + us.worth.rival_king_distance[rank] * min(5, distance(them.king ^ 56, square + 8))
        )
        if not bit(square + 8) & barred:
            score += us.worth.free_step[rank] + (0 if path & barred else us.worth.free_path[rank])
        if not them.material and not path & taken:  # The rule of the square.
            chase: cython.int = distance(them.king ^ 56, square | 56) - them.to_move
            runs_home |= chase > min(5, 7 - rank)
        passed &= passed - 1
    return score + us.worth.unstoppable * runs_home


def king_shelter(us: ArmyRef, them: ArmyRef) -> Score:
    middle: cython.int = max(1, min(6, us.king & 7))
    score: Score = us.worth.open_king_file * (FILE_A << us.king & us.kinds[PAWN] == 0)
    file: cython.int
    for file in range(middle - 1, middle + 2):
        front: Bits = FILE_A << (file | us.king & 56)
        own: Bits = front & us.kinds[PAWN]
        rival: Bits = front & flip(them.kinds[PAWN])
        score += us.worth.shelter[lowest(own) >> 3 if own else 0]
        storm: Score = us.worth.storm[lowest(rival) >> 3 if rival else 0]
        score += 0 if own << 8 & rival & -rival else storm  # A blocked pawn opens no file.
    return score


def king_attack(us: ArmyRef, them: ArmyRef) -> Score:
    """Dangers multiply one another, so their sum is squared."""
    units: cython.int = max(0, min(MAX_DANGER, danger(us, them)))
    return pair(units * units // 400 + units // 4, units // 6)


def danger(us: ArmyRef, them: ArmyRef) -> Score:
    king: cython.int = them.king ^ 56
    taken: Bits = us.all | flip(them.all)
    defended: Bits = flip(them.attacked)
    thinly_held: Bits = flip(~them.attacked_twice & (them.attacks[KING] | them.attacks[QUEEN]))
    weak: Bits = us.attacked & (~defended | thinly_held)
    safe: Bits = ~us.all & (~defended | (weak & us.attacked_twice))
    straight: Bits = rook_attacks(king, taken) & safe
    diagonal: Bits = bishop_attacks(king, taken) & safe
    by_knight: cython.bint = knight_attacks(king) & safe & us.attacks[KNIGHT] != 0
    by_bishop: cython.bint = diagonal & us.attacks[BISHOP] != 0
    by_rook: cython.bint = straight & us.attacks[ROOK] != 0
    by_queen: cython.bint = (straight | diagonal) & us.attacks[QUEEN] != 0
    return (
        us.pressure
        + us.worth.threshold
        + us.worth.weak_square * popcount(weak & flip(them.attacks[KING]))
        + us.worth.safe_check[KNIGHT] * by_knight
        + us.worth.safe_check[BISHOP] * by_bishop
        + us.worth.safe_check[ROOK] * by_rook
        + us.worth.safe_check[QUEEN] * by_queen
        + us.worth.no_queen * (us.kinds[QUEEN] == 0)
    )


def threats(us: ArmyRef, them: ArmyRef) -> Score:
    targets: Bits = flip(them.all ^ them.kinds[KING])
    pieces: Bits = targets & ~flip(them.kinds[PAWN])
    defended: Bits = flip(them.attacked)
    pawn_guarded: Bits = flip(them.attacks[PAWN])
    weak: Bits = targets & ~(pawn_guarded | (flip(them.attacked_twice) & ~us.attacked_twice))
    safe: Bits = us.attacked | ~defended
    empty: Bits = ~(us.all | flip(them.all))
    pushes: Bits = us.kinds[PAWN] << 8 & empty
    pushes |= (pushes & RANK_1 << 16) << 8 & empty
    score: Score = (
        us.worth.pawn_threat * popcount(pieces & pawn_attacks(us.kinds[PAWN] & safe, 0))
        + us.worth.push_threat * popcount(pieces & pawn_attacks(pushes & safe & ~pawn_guarded, 0))
        + us.worth.hanging * popcount(targets & us.attacked & ~defended)
        + us.worth.king_threat * popcount(weak & us.attacks[KING])
        + us.worth.restricted * popcount(defended & us.attacked & ~pawn_guarded)
    )
    by_minor: Bits = flip((weak | pieces) & (us.attacks[KNIGHT] | us.attacks[BISHOP]))
    by_rook: Bits = flip(us.attacks[ROOK] & (weak | flip(them.kinds[QUEEN])))
    kind: cython.int
    if by_minor | by_rook:
        for kind in range(5):
            score += us.worth.minor_threat[kind] * popcount(by_minor & them.kinds[kind])
            score += us.worth.rook_threat[kind] * popcount(by_rook & them.kinds[kind])
    return score


def space(us: ArmyRef, them: ArmyRef) -> Score:
    room: Bits = HOME_CENTRE & ~us.kinds[PAWN] & ~flip(them.attacks[PAWN])
    return us.worth.space * (popcount(room) + popcount(room & behind(us.kinds[PAWN])))
