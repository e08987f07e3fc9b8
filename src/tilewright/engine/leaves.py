"""What the tiles kept after a move are worth."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import xxhash

from tilewright.errors import InputError, located
from tilewright.files.cache import cached
from tilewright.files.disk import MEGABYTE, FilePath, read_bytes, write_bytes
from tilewright.files.home import data_folder
from tilewright.lexicon.lexicon import Lexicon
from tilewright.lexicon.ranks import count_of_ranks, rank_steps
from tilewright.tiles.alphabet import join
from tilewright.tiles.catalogue import tile_sets
from tilewright.tiles.tileset import RACK_SIZE, TileSet

MOST_LETTERS_WITH_LEAVES = 44
_BUNDLED = Path(__file__).parent / "data" / "open.klv2.xz"
_LARGEST_FILE = 100 * MEGABYTE
_log = logging.getLogger("tilewright")


class Leaves:
    """A value in points for each leave of one to six tiles: `leaves["?S"]`."""

    def __init__(self, name: str, tiles: TileSet, table: memoryview | bytes | bytearray) -> None:
        self.name = name
        self._tiles = tiles
        self._table = memoryview(table).cast("B").cast("h")

    @staticmethod
    def load(lexicon: Lexicon | FilePath | None = None) -> "Leaves":
        """Those that an engine uses with a word list, unless it is given others."""
        lexicon = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon)
        return usual_leaves(lexicon, lexicon._tiles)

    @staticmethod
    def read(file: FilePath, *, tiles: TileSet | None = None) -> "Leaves":
        """Read a KLV2 or KLV file, which does not say what tile set it is for."""
        tiles = tiles or tile_sets()["english"]
        check_room_for_leaves(tiles)
        content = read_bytes(file, _LARGEST_FILE, "a file of leave values")
        kinds = len(tiles.counts) + 1

        def build() -> dict[str, Any]:
            import lzma

            from tilewright.engine.klv import parse_klv

            with located(str(file)):
                plain = lzma.decompress(content) if file is _BUNDLED else content
                return parse_klv(plain, kinds)

        tables = cached("leaves1", f"{xxhash.xxh3_128_hexdigest(content)} {kinds}", build)
        expected = [min(count, RACK_SIZE - 1) for count in (tiles.blanks, *tiles.counts)]
        if file is not _BUNDLED and list(tables["most"].cast("h")) != expected:
            _log.warning(f"{file} seems to be for other tiles than the {tiles.name} ones.")
        return Leaves("bundled" if file is _BUNDLED else Path(file).name, tiles, tables["values"])

    def write(self, file: FilePath) -> None:
        """Save as KLV2."""
        import numpy as np

        from tilewright.engine.klv import format_klv

        write_bytes(file, format_klv(np.frombuffer(self._table, np.int16), self._tiles))

    def __getitem__(self, leave: Iterable[str]) -> float:
        alphabet, text = self._tiles.alphabet, leave if isinstance(leave, str) else join(leave)
        kinds = sorted(alphabet.numbers[tile] for tile in alphabet.split_rack(text))
        if len(kinds) >= RACK_SIZE:
            raise InputError(f"a leave has at most {RACK_SIZE - 1} tiles")
        return self._table[leave_rank(self._tiles, kinds)] / 100

    def __repr__(self) -> str:
        return f"<Leaves {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Leaves, (self.name, self._tiles, self._table.tobytes())


def leave_steps(tiles: TileSet) -> list[list[int]]:
    """In an alphabet too large for a table, every leave shares one entry."""
    kinds = len(tiles.counts) + 1
    return rank_steps(kinds) if kinds <= MOST_LETTERS_WITH_LEAVES + 1 else [[0] * 8] * kinds


def leave_rank(tiles: TileSet, kinds: Iterable[int]) -> int:
    """Where a sorted leave is in a table of values."""
    steps = leave_steps(tiles)
    return sum(steps[kind][place] for place, kind in enumerate(kinds))


def check_room_for_leaves(tiles: TileSet) -> None:
    if len(tiles.counts) > MOST_LETTERS_WITH_LEAVES:
        raise InputError(
            f"leave values need a tile set of {MOST_LETTERS_WITH_LEAVES} letters or fewer"
        )


def no_leaves(tiles: TileSet) -> Leaves:
    kinds = len(tiles.counts) + 1
    size = count_of_ranks(kinds, RACK_SIZE - 1) if kinds <= MOST_LETTERS_WITH_LEAVES + 1 else 1
    return Leaves("none", tiles, memoryview(bytes(2 * size)))


def trained_file(lexicon: Lexicon, tiles: TileSet) -> Path:
    kind = repr((tiles.alphabet.letters, tiles.counts, tiles.points, tiles.blanks)).encode()
    return data_folder() / "leaves" / f"{lexicon.digest[:16]}-{xxhash.xxh3_64_hexdigest(kind)}.klv2"


def is_like_english(tiles: TileSet) -> bool:
    """Whether what is bundled suits them. Their counts may differ."""
    english = tile_sets()["english"]
    return (tiles.alphabet, tiles.points) == (english.alphabet, english.points)


def usual_leaves(lexicon: Lexicon, tiles: TileSet) -> Leaves:
    """Those trained for this list, or else the bundled ones where the tiles are English."""
    if (trained := trained_file(lexicon, tiles)).exists():
        leaves = Leaves.read(trained, tiles=tiles)
        leaves.name = "trained"
        return leaves
    if is_like_english(tiles):
        return Leaves.read(_BUNDLED, tiles=tiles)
    _log.warning(
        f"There are no leave values for {lexicon.name} with the {tiles.name} tiles, so equity is "
        "only score. `tilewright train` learns them."
    )
    return no_leaves(tiles)
