"""Games that nobody plays, to try the engine on what no real game would."""

from collections import Counter
from dataclasses import replace
from itertools import product

from tilewright import Engine, Leaves, Lexicon, Play, Position, Rules
from tilewright.engine.leaves import zero_leaves
from tilewright.game.board import Board
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.layout import BoardLayout, Square
from tilewright.tiles.tileset import TileSet

ARMENIAN = [chr(0x531 + n) for n in range(38)]


def invented_game(chance, side, longest_word, word_count):
    """An odd board, alphabet, word list and leave table, and a position with phonies on it."""
    letters = chance.sample(["A", "B", "CH", "É", "Ж", "L·L", "Z"], chance.randint(2, 5))
    unused = [chr(0x391 + n) for n in range(17)] + ARMENIAN
    alphabet = Alphabet.of(unused[: chance.choice([0, 0, 0, 0, 13, 25, 55])] + letters)
    counts = tuple(chance.randint(9, 30) * (x in letters) for x in alphabet.letters)
    points = tuple(chance.randint(0, chance.choice([10, 10, 10, 17, 40])) for _ in counts)
    tiles = TileSet("odd", alphabet, counts, points, frozenset(letters[:1]), chance.randint(0, 9))
    height, width = chance.randint(2, side), chance.randint(2, side)
    marks = chance.choice(["." * 12 + "'\"-=", "." * 16 + "'\"^-=~#"])
    rows = ["".join(chance.choices(marks, k=width)) for _ in range(height)]
    rows[0] = "." + rows[0][1:]
    if any(sum(map(line.count, "-=~")) > 6 for line in (*rows, *zip(*rows, strict=True))):
        rows = [row.replace("~", "-") for row in rows]  # keeps within the limit on multipliers
    rules = Rules(tiles=tiles, board=BoardLayout("odd", tuple(rows), Square(0, 0)))
    rules = replace(rules, bingo_bonus=chance.choice([0, 50, 300]))
    words = {
        tuple(chance.choices(letters, k=chance.randint(2, longest_word))) for _ in range(word_count)
    }
    lexicon = Lexicon.from_words(map("".join, words), tiles=tiles)
    pool = list(tiles.full_bag().elements())
    chance.shuffle(pool)
    rack = alphabet.in_order(pool.pop() for _ in range(chance.choice([1, 3, 6, 7, 7, 7])))
    squares = [
        s for s in map(Square._make, product(range(height), range(width))) if rules.board.is_open(s)
    ]
    taken = chance.sample(squares, min(int(len(squares) * chance.random() * 0.6), len(pool)))
    placed = {
        s: alphabet.blank_for(letters[0]) if t == "?" else t
        for s, t in zip(taken, pool, strict=False)
    }
    size = len(zero_leaves(tiles)._table)
    values = bytearray(chance.randbytes(20_000)[: 2 * size].ljust(2 * size, b"\0"))
    leaves = (
        Leaves("odd", tiles, memoryview(values)) if chance.random() < 0.5 else zero_leaves(tiles)
    )
    return Position(Board(rules, placed), (rack, ())), words, Engine(lexicon, leaves)


def planted_game(chance, words=25, blanks=5):
    """A position on a board of any size, its engine, and a play that is sure to be legal there.

    The play is often longer than 15 letters. The few letters in use lie late in the alphabet, or 32
    apart, where they share a bit of span search's sets. The rack has up to `blanks` blanks.
    """
    size = chance.choice([4, 30, 31, 32, 33, 36, 63])
    alphabet = Alphabet.of(
        [chr(0x410 + n) for n in range(32)][:size] + ARMENIAN[: max(size - 32, 0)]
    )
    letters = sorted({alphabet.letters[n % size] for n in (-1, -2, -33, -34)})
    counts = tuple(40 * (letter in letters) for letter in alphabet.letters)
    points = tuple(chance.randint(0, 10) for _ in counts)
    tiles = TileSet("odd", alphabet, counts, points, frozenset(letters[:1]), blanks)
    length = chance.choice([chance.randint(3, 26), chance.randint(14, 18), 26])
    along, across, down = chance.randint(length, 26), chance.randint(2, 26), chance.random() < 0.5
    height, width = (along, across) if down else (across, along)
    rows = ["".join(chance.choices("." * 50 + "''\"^--=~", k=width)) for _ in range(height)]
    start = Square(chance.randrange(height), chance.randrange(width))
    rules = Rules(tiles=tiles, board=BoardLayout("odd", tuple(rows), start))

    first = Square(0, 0).step(down, chance.randint(0, along - length))
    first = first.step(not down, chance.randrange(across))
    line = [first.step(down, n) for n in range(length)]
    gaps = chance.sample(line, chance.randint(2, min(length - 1, 7)))
    word = dict(zip(line, chance.choices(letters, k=length), strict=True))
    free = set(map(Square._make, product(range(height), range(width)))) - set(line)
    free -= {line[0].step(down, -1), line[-1].step(down)}
    free -= {gap.step(not down, side) for gap in gaps[1:] for side in (-1, 1)}
    others = chance.sample(sorted(free), min(len(free) // 3, 30))
    placed = {square: chance.choice(letters) for square in others}
    placed |= {square: letter for square, letter in word.items() if square not in gaps}
    board = Board(rules, placed)

    for gap in gaps[: chance.randint(0, blanks)]:
        word[gap] = alphabet.blank_for(word[gap])
    play = Play(first, down, tuple(word[square] if square in gaps else "." for square in line))
    rack = [*map(alphabet.on_rack, play.tiles), *chance.choices(letters, k=7)][:7]
    # Near misses of the play's words have the same hash, or letters that share their bits.
    listed = set(board.words(play))
    for made in sorted(listed):
        for kept in (0, 0, 0, 15, 15, 15):
            listed.add((*made[:kept], *chance.sample(made[kept:], len(made[kept:]))))
        for at in chance.choices(range(len(made)), k=6):
            listed.add((*made[:at], chance.choice(letters), *made[at + 1 :]))
    listed |= {tuple(chance.choices(letters, k=chance.randint(2, 6))) for _ in range(words)}
    engine = Engine(Lexicon.from_words(map("".join, listed), tiles=tiles), zero_leaves(tiles))
    return Position(board, (alphabet.in_order(rack), ())), engine, play


def invented_ending(chance, side, sizes, blanks=0.1):
    """A position whose only tiles off the board are two racks and a bag of these sizes."""
    while True:
        position, words, engine = invented_game(chance, side, 4, chance.choice([4, 10, 25]))
        rules, alphabet = position.rules, position.rules.tiles.alphabet
        letters = sorted({letter for word in words for letter in word})
        mine, *rest = (
            alphabet.in_order(
                "?" if chance.random() < blanks else chance.choice(letters) for _ in range(size)
            )
            for size in sizes
        )
        # A tile set has at least two racks of tiles, so spare ones lie behind a wall.
        layout, placed = rules.board, dict(position.board.tiles)
        spare_rows = -(-max(14 - sum(sizes) - len(placed), 0) // layout.width)
        if spare_rows:
            rows = (*layout.rows, "#" * layout.width, *["." * layout.width] * spare_rows)
            squares = product(range(layout.height + 1, len(rows)), range(layout.width))
            placed |= {Square(*square): letters[0] for square in squares}
            layout = BoardLayout("odd", rows, layout.start)
        held = Counter(map(alphabet.on_rack, placed.values())) + Counter(sum(rest, mine))
        counts = tuple(held[letter] for letter in alphabet.letters)
        tiles = replace(rules.tiles, counts=counts, blanks=held["?"])
        limit = chance.choice([2, 3, 6])
        rules = replace(rules, tiles=tiles, board=layout, scoreless_turns=limit)
        scores = chance.randint(0, 60), 30
        position = Position(Board(rules, placed), (mine, ()), scores, chance.randrange(limit))
        engine = Engine(engine._lexicon, zero_leaves(tiles))
        if len(engine.moves(position, None)) > 1 or chance.random() < 0.1:
            return position, engine
