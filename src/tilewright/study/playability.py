"""Counts playability: how often each word is formed when the static robot plays itself."""

import lzma
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
import xxhash
from numpy.typing import NDArray

from tilewright.errors import MalformedError
from tilewright.files.disk import MEGABYTE, read_bytes, write_own_file
from tilewright.files.documents import check_range
from tilewright.files.folders import data_folder
from tilewright.study.index import WordIndex
from tilewright.study.index_builder import WordIds, rank_by_length

DEFAULT_GAMES = 200_000
MAX_GAMES = 100_000_000
_BUNDLED = Path(__file__).parent / "data"
_MAX_WORDS_PER_GAME = 200  # a typical game forms about 45


@dataclass(frozen=True)
class Playability:
    """How often each word was played, the word ids from most to least played, and their ranks."""

    games: int
    plays: NDArray[np.uint32]
    order: WordIds
    ranks: WordIds


def load_playability(index: WordIndex) -> Playability | None:
    """Load a list's counts, preferring this machine's to the bundled ones, or return None."""
    local = _counts_path(index)
    for path in filter(Path.exists, (local, _BUNDLED / local.name)):
        source = f"{path} {path.stat().st_mtime_ns} {path.stat().st_size}"
        tables = index.cached_tables("playability1", source, partial(_read_counts, index, path))
        counts = np.frombuffer(tables["counts"], np.uint32)
        order, ranks = (np.frombuffer(tables[name], np.int32) for name in ("order", "ranks"))
        return Playability(int(counts[0]), counts[1:], order, ranks)
    return None


def count_playability(
    index: WordIndex,
    games: int = DEFAULT_GAMES,
    *,
    seed: int = 1,
    threads: int | None = None,
    stop: Event | None = None,
) -> Path | None:
    """Play the games, save the counts and return their path. Return None if `stop` is set first."""
    # These are imported late, so that a word search does not load the engine.
    from tilewright.engine.engine import Engine
    from tilewright.engine.workers import in_batches
    from tilewright.kernel.played_words import list_words
    from tilewright.lab.game_setup import GameSetup
    from tilewright.lab.long_runs import open_workers

    check_range(games, 1, MAX_GAMES, "games")
    check_range(seed, 0, 2**64 - 1, "the seed")
    engine = Engine(index.lexicon)
    setup = GameSetup.open(engine, None)
    tables, leaves = setup.tables, setup.leaves(engine)._table

    def formed(deals: range, _: Event) -> WordIds:
        rows = np.zeros((_MAX_WORDS_PER_GAME * len(deals), index.longest + 1), np.uint8)
        return index.ids_of(rows[: list_words(tables, setup.end_rules, leaves, seed, deals, rows)])

    plays = np.zeros(len(index.all_ids), np.uint32)
    with open_workers(threads, None) as workers:
        label, size = f"Counting the playability of {index.lexicon.name}", setup.games_per_batch
        for _, ids in workers.run(label, formed, in_batches(range(games), size), games):
            np.add.at(plays, ids, np.uint32(1))
            if stop and stop.is_set():
                return None
    # Grouping the counts' bytes by significance lets them compress far better.
    planes = np.concatenate(([games], plays)).astype("<u4").view(np.uint8).reshape(-1, 4).T
    (path := _counts_path(index)).parent.mkdir(parents=True, exist_ok=True)
    write_own_file(path, lzma.compress(planes.tobytes()))
    return path


def _counts_path(index: WordIndex) -> Path:
    tiles = index.tiles
    kind = repr((tiles.alphabet.letters, tiles.counts, tiles.points, tiles.blanks)).encode()
    name = f"{index.lexicon.digest[:16]}-{xxhash.xxh3_64_hexdigest(kind)}.xz"
    return data_folder() / "lexicons" / "playability" / name


def _read_counts(index: WordIndex, path: Path) -> dict[str, Any]:
    size, packed = 4 * (len(index.all_ids) + 1), read_bytes(path, 100 * MEGABYTE, "a count")
    try:
        content = lzma.LZMADecompressor().decompress(packed, size + 1)
    except lzma.LZMAError:
        content = b""
    if len(content) != size:
        cause = "this count is damaged. `tilewright lexicon playability` makes it again"
        raise MalformedError(cause, source=str(path))
    planes = np.frombuffer(content, np.uint8).reshape(4, -1)
    counts = np.ascontiguousarray(planes.T).view("<u4")[:, 0].astype(np.uint32)
    order, ranks = rank_by_length(counts[1:], index.by_alphagram, index.lengths)
    return {"counts": counts, "order": order, "ranks": ranks}
