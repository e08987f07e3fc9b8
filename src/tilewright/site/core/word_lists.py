"""Loads and installs the site's word lists. A name is never treated as a file's path."""

import math
from concurrent.futures import Future
from functools import lru_cache, partial
from pathlib import Path

from tilewright.engine.identity import trained_leaves_file
from tilewright.engine.leaves import remove_leaves
from tilewright.errors import InputError, NotFoundError, unknown_name
from tilewright.game.rules import Rules
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.core.engine_pool import tasks
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.schemas import View
from tilewright.tiles.catalogue import tile_sets
from tilewright.tiles.tileset import TileSet

_INSTALLING_MEGABYTES = 4096
_MAX_PREPARED = 500
_IDLE_SECONDS = 120


class WordListView(View):
    name: str
    words: int
    tiles: str
    default: bool
    bundled: bool
    own_leaves: bool  # whether leave values were trained or installed for it


def list_installed() -> list[WordListView]:
    default = registry.default_name()
    return [
        WordListView(
            name=metadata.name,
            words=metadata.words,
            tiles=metadata.tiles["name"],
            default=registry.same_name(metadata.name, default),
            bundled=metadata.name == registry.BUNDLED,
            own_leaves=trained_leaves_file(
                lexicon := Lexicon(metadata.load()), lexicon._tiles
            ).exists(),
        )
        for metadata in registry.list_installed()
    ]


def load_by_name(name: str | None) -> Lexicon:
    """Load an installed word list, or the site's default if `name` is None."""
    metadata = registry.find_metadata(name or registry.default_name())
    if metadata is None:
        names = [one.name for one in registry.list_installed()]
        raise unknown_name("word list", name or "", names, f"This site has: {', '.join(names)}.")
    return load_by_digest(metadata.name, metadata.digest, TileSet.from_dict(metadata.tiles))


@lru_cache(maxsize=32)
def load_by_digest(name: str, digest: str, tiles: TileSet) -> Lexicon:
    """Load one exact edition of a word list. It is cached, so that games share its word graph."""
    if found := Lexicon._by_digest(name, digest, tiles):
        return found
    raise NotFoundError(f"this edition of the word list {name} is not on this site")


def load_for_record(name: str | None, digest: str | None, tiles: TileSet) -> Lexicon:
    """Load the word list that a game record names if the site has it, and otherwise the default."""
    if digest and registry.is_stored(digest):
        return load_by_digest(name or registry.BUNDLED, digest, tiles)
    return load_by_name(name if name and registry.find_metadata(name) else None)


class WordListService:
    def __init__(self, pool: EnginePool) -> None:
        self._pool = pool
        self._prepared: dict[object, Future[None]] = {}
        self._improved: set[str] = set()  # digests of the lists that need no more training

    def prepare(self, rules: Rules, lexicon: Lexicon, level: str | None = None) -> Future[None]:
        """Start building a word list's tables, which a game waits for before it starts."""
        key = lexicon.digest, rules.tiles, rules.board, level
        if len(self._prepared) > _MAX_PREPARED:  # every design is another key
            self._prepared = {}
        known = self._prepared.get(key)
        if known is None or known.cancelled() or (known.done() and known.exception()):
            task = partial(tasks.prepare, rules, lexicon.name, lexicon.digest, level)
            job = EngineJob(task, Priority.ROBOT, megabytes=_INSTALLING_MEGABYTES)
            known = self._prepared[key] = self._pool.submit(job)
        return known

    def install(
        self,
        file: Path,
        name: str | None,
        tiles: str | None,
        encoding: str | None,
        *,
        replace: bool,
        skip_bad: bool,
    ) -> tuple[WordListView, list[str]]:
        if tiles and tiles not in tile_sets():
            raise unknown_name("tile set", tiles, list(tile_sets()), "")
        task = partial(tasks.install, file, name, tiles, encoding, replace, skip_bad)
        try:
            job = EngineJob(task, Priority.SEARCH, seconds=600, megabytes=_INSTALLING_MEGABYTES)
            name, notes = self._pool.submit(job).result()
        except InputError as error:
            error.source = error.source and file.name
            raise
        [added] = [one for one in list_installed() if registry.same_name(one.name, name)]
        return added, notes

    def install_leaves(self, name: str, file: Path) -> None:
        task = partial(tasks.install_leaves, file, load_by_name(name).name)
        try:
            self._pool.submit(
                EngineJob(task, Priority.SEARCH, megabytes=_INSTALLING_MEGABYTES)
            ).result()
        except InputError as error:
            error.source = None
            raise

    def remove_leaves(self, name: str) -> None:
        lexicon = load_by_name(name)
        remove_leaves(lexicon, lexicon._tiles)

    def improve_values(
        self, idle_seconds: float = _IDLE_SECONDS, games: int | None = None
    ) -> Future[bool] | None:
        """Fully train the lists whose leave values were only estimated, while the engine is idle.

        The training stops for any other job, and a later call resumes it.
        """
        digests = {
            metadata.digest
            for metadata in registry.list_installed()
            if metadata.name != registry.BUNDLED
        }
        if digests <= self._improved or self._pool.idle_seconds <= idle_seconds:
            return None

        def note_outcome(result: Future[bool]) -> None:
            if result.exception() or result.result():  # what failed would fail each minute
                self._improved |= digests

        task = partial(tasks.improve_values, games)
        job = EngineJob(
            task, Priority.BACKGROUND, math.inf, megabytes=_INSTALLING_MEGABYTES, gives_way=True
        )
        job.result.add_done_callback(note_outcome)
        return self._pool.submit(job)

    def set_default(self, name: str) -> None:
        registry.set_default(load_by_name(name).name)

    def remove(self, name: str) -> str:
        """Remove a word list, and return its stored name. Games played with it keep its words."""
        registry.remove(name := load_by_name(name).name)
        return name
