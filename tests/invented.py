"""Games that nobody plays, to try the engine on what no real game would."""

from collections import Counter
from dataclasses import replace
from itertools import product

from tilewright import Engine, Leaves, Lexicon, Position, Rules
from tilewright.engine.leaves import zero_leaves
from tilewright.game.board import Board
from tilewright.tiles.alphabet import Alphabet
from tilewright.tiles.layout import BoardLayout, Square
from tilewright.tiles.tileset import TileSet


def invented_game(chance, side, longest_word, word_count):
    """An odd board, alphabet, word list and leave table, and a position with phonies on it."""
    letters = chance.sample(["A", "B", "CH", "É", "Ж", "L·L", "Z"], chance.randint(2, 5))
    unused = [chr(0x391 + n) for n in range(17)] + [chr(0x531 + n) for n in range(38)]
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
