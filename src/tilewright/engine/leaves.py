"""Leave values, which say what the tiles kept after a move are worth, and their files."""

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import xxhash

from tilewright.engine.identity import trained_leaves_file
from tilewright.engine.leave_ranks import MAX_LETTERS_WITH_LEAVES, leave_rank, leave_table_size
from tilewright.engine.quick_values import bundled_values_suit, quick_values
from tilewright.errors import InputError, MalformedError, NotFoundError, error_source
from tilewright.files.cache import cached_tables
from tilewright.files.disk import MEGABYTE, FilePath, make_folder, read_bytes
from tilewright.files.exports import write_export
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.catalogue import tile_sets
from tilewright.tiles.tileset import RACK_SIZE, TileSet

_BUNDLED = Path(__file__).parent / "data" / "open.klv2.xz"
MAX_LEAVES_FILE_BYTES = 100 * MEGABYTE
_log = logging.getLogger("tilewright")


class Leaves:
    """A value in points for each leave of one to six tiles: `leaves["?S"]`."""

    def __init__(self, name: str, tiles: TileSet, table: memoryview | bytes | bytearray) -> None:
        self.name = name
        self._tiles = tiles
        self._table = memoryview(table).cast("B").cast("h")

    @staticmethod
    def load(lexicon: Lexicon | FilePath | None = None) -> "Leaves":
        """Load the leave values that an engine uses by default with a word list."""
        lexicon = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon)
        return default_leaves(lexicon, lexicon._tiles)

    @staticmethod
    def read(file: FilePath, *, tiles: TileSet | None = None) -> "Leaves":
        """Read a KLV2 or KLV file, which does not say what tile set it is for."""
        leaves, is_for_these_tiles = _read(file, tiles or tile_sets()["english"])
        if not is_for_these_tiles:
            _log.warning(f"{file} seems to be for other tiles than the {leaves._tiles.name} ones.")
        return leaves

    def write(self, file: FilePath) -> None:
        """Save the values as a KLV2 file."""
        write_export(file, self._to_klv(), "leaves")

    def __getitem__(self, leave: Iterable[str]) -> float:
        alphabet = self._tiles.alphabet
        text = leave if isinstance(leave, str) else join_tiles(leave)
        kinds = sorted(alphabet.numbers[tile] for tile in alphabet.split_rack(text))
        if len(kinds) >= RACK_SIZE:
            raise InputError(f"a leave has at most {RACK_SIZE - 1} tiles")
        return self._table[leave_rank(self._tiles, kinds)] / 100

    def __repr__(self) -> str:
        return f"<Leaves {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Leaves, (self.name, self._tiles, self._table.tobytes())

    def _to_klv(self) -> bytes:
        import numpy as np

        from tilewright.engine.klv import format_klv

        check_alphabet_fits_klv(self._tiles)
        return format_klv(np.frombuffer(self._table, np.int16), self._tiles)


def _read(file: FilePath, tiles: TileSet) -> tuple[Leaves, bool]:
    """Read a file of leave values, and say whether its tile counts match this tile set's."""
    check_alphabet_fits_klv(tiles)
    content = read_bytes(file, MAX_LEAVES_FILE_BYTES, "a file of leave values")
    kinds = len(tiles.counts) + 1

    def build() -> dict[str, Any]:
        import lzma

        from tilewright.engine.klv import parse_klv

        with error_source(str(file)):
            plain = lzma.decompress(content) if file is _BUNDLED else content
            return parse_klv(plain, kinds)

    tables = cached_tables("leaves1", f"{xxhash.xxh3_128_hexdigest(content)} {kinds}", build)
    expected = [min(count, RACK_SIZE - 1) for count in (tiles.blanks, *tiles.counts)]
    leaves = Leaves("bundled" if file is _BUNDLED else Path(file).name, tiles, tables["values"])
    return leaves, list(tables["most"].cast("h")) == expected


def check_alphabet_fits_klv(tiles: TileSet) -> None:
    if len(tiles.counts) > MAX_LETTERS_WITH_LEAVES:
        raise InputError(f"a file of leave values is for at most {MAX_LETTERS_WITH_LEAVES} letters")


def zero_leaves(tiles: TileSet) -> Leaves:
    return Leaves("none", tiles, bytes(2 * leave_table_size(tiles)))


def install_leaves(leaves: Leaves, lexicon: Lexicon) -> Path:
    """Install leave values as a word list's default, for games played with their tile set."""
    file, content = trained_leaves_file(lexicon, leaves._tiles), leaves._to_klv()
    make_folder(file.parent)
    # The hash makes this a new kind of export, so `write_export` backs up the values it replaces.
    write_export(file, content, f"leaves {xxhash.xxh3_64_hexdigest(content)}")
    return file


def install_leaves_file(file: FilePath, lexicon: Lexicon, tiles: TileSet) -> Path:
    leaves, is_for_these_tiles = _read(file, tiles)
    if not is_for_these_tiles:
        cause = f"these values are for other tiles than the {tiles.name} ones of {lexicon.name}"
        raise MalformedError(cause, source=str(file))
    return install_leaves(leaves, lexicon)


def remove_leaves(lexicon: Lexicon, tiles: TileSet) -> None:
    try:
        trained_leaves_file(lexicon, tiles).unlink()
    except FileNotFoundError:
        raise NotFoundError(f"no leave values are installed for {lexicon.name}") from None


def default_leaves(lexicon: Lexicon, tiles: TileSet) -> Leaves:
    """Return a word list's installed leave values, or else bundled or quickly trained ones."""
    if (trained := trained_leaves_file(lexicon, tiles)).exists():
        leaves = Leaves.read(trained, tiles=tiles)
        leaves.name = "trained"
        return leaves
    if bundled_values_suit(lexicon, tiles):
        return Leaves.read(_BUNDLED, tiles=tiles)
    return Leaves("quick", tiles, quick_values(lexicon, tiles)["leaves"])
