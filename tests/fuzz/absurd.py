"""The text of positions that no game would reach. Most are valid; the engine may refuse some."""

import base64

from engine.rules.tree_text import LONGEST_NAME, MAX_LEVELS, MAX_NODES


def tictactoe(dice):
    crosses = dice.randint(0, 5)
    marks = ("X" * crosses + "O" * (crosses - dice.randint(0, 1))).ljust(9, ".")
    return "".join(dice.sample(marks, len(marks)))


def connect4(dice):
    """The start of a full, drawn board, or columns that are filled at random."""
    if dice.chance(0.5):
        return DRAWN_CONNECT4[: dice.randint(20, 42)]
    return "".join(dice.sample("1234567" * 6, dice.randint(0, 24)))


def checkers(dice):
    """Kings that jump stay on a lattice of squares. Half the time the rivals lie between them."""
    squares = dice.sample(range(1, 33), 32)
    counts = [dice.choice((1, 2, 3, 9, 12, 12)) for _ in "WB"]
    if dice.chance(0.5):
        between = dice.choice(
            ((6, 7, 8, 14, 15, 16, 22, 23, 24), (9, 10, 11, 17, 18, 19, 25, 26, 27))
        )
        squares.sort(key=lambda square: square not in between)
        counts[0] = dice.randint(7, 12)
    kings = dice.choice((0, 0.5, 1, 1))
    white, black = (
        ",".join("K" * dice.chance(kings) + str(square) for square in side)
        for side in (squares[: counts[0]], squares[-counts[1] :])
    )
    return f"{dice.choice('BBW')}:W{white}:B{black}"


def othello(dice):
    shares = [dice.choice((0.03, 0.2, 1, 1, 5)) for _ in "XO-"]
    return "".join(dice.choices("XO-", shares, k=64)) + " " + dice.choice("XO")


def chess(dice):
    armies = ("Q" * 9 + "RRNN", "R" * 10 + "QNN", "N" * 10 + "QRRB", "P" * 8 + "QRRNNB", "BBBBPPP")
    board = {4: "k", 60: "K"} if dice.chance(0.3) else {}
    if not board:
        board = dict(zip(dice.sample(range(64), 2), "kK", strict=True))
    elif dice.chance(0.5):
        board |= {0: "r", 7: "r", 56: "R", 63: "R"}
    rights = "KQkq" if len(board) > 2 else "-"
    for case in (str.upper, str.lower):
        army = dice.choice(armies)
        for letter in dice.sample(army, min(len(army), dice.choice((0, 1, 1, 2, 6, 15, 15)))):
            if letter != "R" or rights == "-":
                _place(dice, board, case(letter))
    ranks = ("".join(board.get(8 * row + file, "1") for file in range(8)) for row in range(8))
    counters = f"{dice.choice((0, 0, 0, 98, 149, 999_999))} {dice.choice((1, 1, 999_999))}"
    return f"{'/'.join(ranks)} {dice.choice('wb')} {rights} - {counters}"


def _place(dice, board, letter):
    """Seldom in line with the other king, or nearly every position would have both in check."""
    king = next(at for at in board if board[at] == ("k" if letter.isupper() else "K"))
    for square in dice.sample(range(8, 56) if letter in "Pp" else range(64), 20):
        rows, files = abs(square // 8 - king // 8), abs(square % 8 - king % 8)
        may_check = rows * files in (0, 2) or rows == files
        if square not in board and (not may_check or dice.chance(0.05)):
            board[square] = letter
            return


def backgammon(dice):
    """Scattered, stacked, on the bar or bearing off."""
    taken, sides = set(), []
    for _ in range(2):
        zone = dice.choice((range(1, 26), range(1, 26), range(1, 7), range(19, 26), range(1, 13)))
        free = [point for point in zone if point == 25 or 25 - point not in taken] or [25]
        points = dice.sample(free, min(len(free), dice.choice((1, 2, 6, 15, 15))))
        sides.append([points[n % len(points)] for n in range(dice.choice((1, 3, 15, 15, 15)))])
        taken = set(sides[0])
    roll = dice.choice(("", " 11", " 22", " 33", " 66", " 21", " 65"))
    return position_id(*sides) + roll


def position_id(on_roll, waiting):
    """From the point that each checker stands on."""
    bits = "".join("1" * side.count(at) + "0" for side in (waiting, on_roll) for at in range(1, 26))
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:14]


ODD_LEAVES = (
    *("0", "-0", "1e308", "-1e308", "5e-324", "1e9", "-1e9", "999999999"),
    *("2½", "−3", "1/3", "50%", ".5", '"a leaf"=7', "b:2", "9" * 300),
)


def tree(dice):
    """In every form that can be typed: bushy, or a spine as deep as is allowed."""
    leaves = [str(dice.randint(-9, 9)) for _ in range(dice.choice((1, 3, 20)))]
    leaves += dice.some(ODD_LEAVES, dice.choice((0, 0.3))) + dice.some(("inf", "-∞"), 0.15)
    chance, estimated = dice.choice((0, 0, 0.3, 1)), dice.choice((0, 0.5, 1, 1))
    separator = dice.choice((",", ", ", " ", ";\n"))

    def parent(children):
        dice.shuffle(children)
        head = dice.choice(("", "", "A", '"é "', "n" * LONGEST_NAME))
        if dice.chance(estimated):
            head += "=" + dice.choice(leaves).split("=")[-1].split(":")[-1]
        if not dice.chance(chance):
            return head + dice.choice(("[%s]", "(%s)")) % separator.join(children)
        rest = len(children) - 1
        odds = dice.choice(([f"1/{rest + 1}"] * (rest + 1), ["100%"] + ["0"] * rest))
        odds = ["1"] + ["1e-320"] * rest if dice.chance(0.1) else odds
        odds = ["0.5000004"] * 2 if rest == 1 and dice.chance(0.3) else odds
        return head + "{" + separator.join(map("{}: {}".format, odds, children)) + "}"

    def bush(levels, width):
        if not levels or dice.chance(0.1):
            return dice.choice(leaves)
        return parent([bush(levels - 1, width) for _ in range(dice.randint(1, width))])

    if dice.chance(0.85):
        text = bush(*dice.choice(((1, 100), (2, 12), (4, 4), (7, 2), (12, 1))))
    else:
        text, siblings = dice.choice(leaves), dice.randint(0, 1)
        for _ in range(dice.choice((MAX_LEVELS, MAX_LEVELS, MAX_LEVELS + 1, 40))):
            text = parent([text, *dice.choices(leaves, k=siblings)])
    return dice.choice(("", "min ", "MAX: ")) + text


DRAWN_CONNECT4 = "455714637617614767242476316455122212535333"
MAKERS = {
    maker.__name__: maker
    for maker in (tictactoe, connect4, checkers, othello, chess, backgammon, tree)
}

# Each of these is valid, and is at a limit that some buffer was sized for.
EXTREMES = (
    ("chess", "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1"),  # 218 moves.
    ("chess", "knQQQQQQ/nbQQQ3/8/8/8/8/3qqqBN/qqqqqqNK w - - 0 1"),
    ("chess", "8/PPPPPPPP/8/2k5/5K2/8/pppppppp/8 w - - 0 999999"),
    ("chess", "r3k2r/8/8/2PpP3/8/8/8/R3K2R w KQkq d6 0 1"),
    ("backgammon", "AAAA/3+klFJKKQ 11"),  # 2,226 moves, from 15 points.
    ("backgammon", position_id([*range(24, 4, -2), 23, 21, 19, 17, 15], [25] * 15) + " 22"),
    ("backgammon", position_id([25] * 15, [25] * 15)),
    ("backgammon", position_id([6] * 15, [6] * 15)),
    ("checkers", "B:WK6,K7,K8,K14,K15,K16,K22,K23,K24:BK4,K5,K10,K20,K31"),  # 33 jumps.
    ("checkers", "B:WK21-32:BK1-12"),
    ("checkers", "B:WK9,K10,K11,K17,K18,K19,K25,K26,K27:BK1-8,K29-32"),
    ("othello", "---------OXO--OO-OXXO-XX-XXO-XO--OX---X--OXO-XO--O-OOXO--------- X"),  # 34 moves.
    ("othello", "XO" + "-" * 60 + "OX O"),
    ("connect4", DRAWN_CONNECT4[:30]),
    ("tree", "=1[" * MAX_LEVELS + "1" + "]" * MAX_LEVELS),
    ("tree", "{1/2: 0, 1/2: " * MAX_LEVELS + "1" + "}" * MAX_LEVELS),
    ("tree", "[" + "1," * (MAX_NODES - 2) + "2]"),
)
