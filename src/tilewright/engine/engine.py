"""The front door to every search. Each loads only when it is used, to keep `moves` quick."""

from collections.abc import Callable, Iterable
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Literal

from tilewright.engine.context import SearchContext
from tilewright.engine.encoding import Candidate
from tilewright.engine.installed import installed_now
from tilewright.engine.leaves import Leaves, default_leaves
from tilewright.engine.levels import check_level, choose_move
from tilewright.engine.search_pool import (
    DEFAULT_MEGABYTES,
    SearchPool,
    check_iterations,
    check_seconds,
    choose_seed,
)
from tilewright.engine.win_model import WinModel, default_win_model
from tilewright.errors import InputError, MalformedError
from tilewright.files.disk import FilePath
from tilewright.files.documents import check_range
from tilewright.files.folders import data_folder
from tilewright.game.moves import MoveLike
from tilewright.game.position import Position
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.tileset import TileSet

if TYPE_CHECKING:
    from tilewright.engine.endgame import Endgame
    from tilewright.engine.pre_endgame import PreEndgame
    from tilewright.engine.simulation import Simulation

ROBOT_SECONDS = 3.0
SIMULATION_SECONDS = 5.0
SOLVING_SECONDS = 15.0
_MOST_REMEMBERED = 30  # word lists, and sets of leave values


class Engine:
    """By default it uses each position's own word list, and that list's leave values, as they
    are installed at the time of each call.

    A search returns its best so far when its `seconds` are up or `stop` is set, and calls `watch`
    with its results now and then on the way.
    """

    def __init__(
        self, lexicon: Lexicon | FilePath | None = None, leaves: Leaves | FilePath | None = None
    ) -> None:
        self._lexicon = lexicon if isinstance(lexicon, Lexicon | None) else Lexicon.load(lexicon)
        self._leaves = leaves
        self._lexicons: dict[tuple[str | None, str | None], Lexicon] = {}
        self._values: dict[tuple[str, TileSet], Leaves] = {}
        self._wins: dict[tuple[str, TileSet], WinModel] = {}
        self._data_folder: str | None = str(data_folder())
        self._installed: object = None

    def moves(
        self,
        position: Position,
        top: int | None = 10,
        *,
        sort: Literal["equity", "score"] = "equity",
    ) -> list[Candidate]:
        """The `top` best moves, or with `None` every move."""
        if top is not None and top < 1:
            raise MalformedError("ask for at least one move")
        if sort not in ("equity", "score"):
            raise MalformedError("moves are sorted by equity or by score")
        bench = self._context_for(position)
        return [bench.decode(move) for move in bench.best_moves(top, by_score=sort == "score")]

    def best(
        self,
        position: Position,
        level: str = "static",
        *,
        seconds: float | None = None,
        megabytes: int = DEFAULT_MEGABYTES,
        threads: int | None = None,
        seed: int | None = None,
        stop: Event | None = None,
    ) -> Candidate:
        """The move that a robot of this level makes. It does not look at the other racks."""
        check_seconds(seconds)
        looks_ahead = check_level(level).looks_ahead
        bench = self._context_for(position)
        if not looks_ahead:
            return choose_move(bench, level, None, seed, megabytes)
        from tilewright.engine.lookahead import load_search_tables

        load_search_tables(bench)
        seconds = ROBOT_SECONDS if seconds is None and level == "champion" else seconds
        with SearchPool(threads if level == "champion" else 1, seconds, stop) as crew:
            return choose_move(bench, level, crew, seed, megabytes)

    def simulate(
        self,
        position: Position,
        *,
        seconds: float | None = None,
        iterations: int | None = None,
        candidates: int = 20,
        plies: int | None = None,
        add: Iterable[MoveLike] = (),
        prune: bool = True,
        infer: bool = True,
        threads: int | None = None,
        seed: int | None = None,
        watch: "Callable[[Simulation], object] | None" = None,
        stop: Event | None = None,
    ) -> "Simulation":
        """Rank candidates by their chance of winning. `iterations` is the most that each gets."""
        from tilewright.engine import inference, lookahead, simulation
        from tilewright.engine.candidates import MAX_CANDIDATES, choose_candidates

        check_range(candidates, 1, MAX_CANDIDATES, "candidates")
        check_range(plies or 0, 0, simulation.TO_THE_END, "plies")
        check_iterations(iterations)
        bench, seed = self._context_for(position), choose_seed(seed)
        bench.check_two_players("simulation")
        added = bench.encode_added_moves(add)
        lookahead.load_search_tables(bench, solving=False)
        seconds = SIMULATION_SECONDS if seconds is None and iterations is None else seconds
        with SearchPool(threads, seconds, stop) as crew:
            until = crew.seconds * lookahead.INFERENCE_SHARE
            return simulation.Simulator(
                bench,
                crew,
                choose_candidates(bench, candidates, added),
                inference.infer_opponent_leaves(bench, crew, seed, until)
                if infer
                else inference.known_opponent_tiles(bench),
                kept=added,
                plies=simulation.default_plies(bench) if plies is None else plies,
                seed=seed,
            ).run(iterations, prune=prune, watch=watch)

    def endgame(
        self,
        position: Position,
        *,
        seconds: float = SOLVING_SECONDS,
        top: int = 3,
        add: Iterable[MoveLike] = (),
        megabytes: int = DEFAULT_MEGABYTES,
        threads: int | None = None,
        watch: "Callable[[Endgame], object] | None" = None,
        stop: Event | None = None,
    ) -> "Endgame":
        """Solve a position with an empty bag, for its `top` best moves."""
        from tilewright.engine.endgame import MAX_VARIATIONS, EndgameSolver, check_endgame
        from tilewright.engine.lookahead import load_search_tables

        check_range(top, 1, MAX_VARIATIONS, "the number of moves")
        bench = self._context_for(position)
        check_endgame(bench)
        added = bench.encode_added_moves(add)
        load_search_tables(bench)
        with SearchPool(threads, seconds, stop) as crew:
            return EndgameSolver(bench, crew, megabytes).solve(top, added, watch)

    def pre_endgame(
        self,
        position: Position,
        *,
        seconds: float = SOLVING_SECONDS,
        candidates: int = 60,
        add: Iterable[MoveLike] = (),
        megabytes: int = DEFAULT_MEGABYTES,
        threads: int | None = None,
        seed: int | None = None,
        watch: "Callable[[PreEndgame], object] | None" = None,
        stop: Event | None = None,
    ) -> "PreEndgame":
        """With one to seven tiles in the bag, find which draws win after each candidate."""
        from tilewright.engine.candidates import MAX_CANDIDATES, choose_candidates
        from tilewright.engine.lookahead import load_search_tables
        from tilewright.engine.pre_endgame import PreEndgameSolver, check_pre_endgame

        check_range(candidates, 1, MAX_CANDIDATES, "candidates")
        bench = self._context_for(position)
        check_pre_endgame(bench)
        added = bench.encode_added_moves(add)
        load_search_tables(bench)
        with SearchPool(threads, seconds, stop) as crew:
            moves = choose_candidates(bench, candidates, added)
            solver = PreEndgameSolver(bench, crew, moves, megabytes, choose_seed(seed))
            return solver.solve(added, watch)

    def _forget_stale(self) -> None:
        """Drop what was looked up, if a word list or its values have been installed since."""
        if self._data_folder and (now := installed_now(self._data_folder)) != self._installed:
            self._installed, self._lexicons, self._values, self._wins = now, {}, {}, {}

    def _lexicon_for(self, position: Position) -> Lexicon:
        self._forget_stale()
        if self._lexicon is not None:
            return self._lexicon
        if len(self._lexicons) > _MOST_REMEMBERED:
            self._lexicons = {}
        key, known = (position.lexicon, position._digest), self._lexicons
        if key not in known:
            found = Lexicon._for_record(*key, position.rules.tiles)
            same = (x for x in known.values() if (x.name, x.digest) == (found.name, found.digest))
            known[key] = next(same, found)
        return known[key]

    def _context_for(self, position: Position) -> SearchContext:
        if not isinstance(position, Position):
            raise TypeError("this takes a Position, such as Position.from_cgp(text)")
        position.check()
        if not position.rack:
            raise InputError(
                "the player on turn has no known tiles. Give them with --rack (with_rack)"
            )
        lexicon, tiles = self._lexicon_for(position), position.rules.tiles
        leaves = self._leaves_for(lexicon, tiles)._table
        return SearchContext(position, lexicon, leaves, partial(self._wins_for, lexicon, tiles))

    def _leaves_for(self, lexicon: Lexicon, tiles: TileSet) -> Leaves:
        if len(self._values) > _MOST_REMEMBERED:
            self._values = {}
        key, known = (lexicon.digest, tiles), self._values
        if key not in known:
            leaves = default_leaves(lexicon, tiles) if self._leaves is None else self._leaves
            if not isinstance(leaves, Leaves):
                leaves = Leaves.read(leaves, tiles=tiles)
            if leaves._tiles.alphabet.letters != tiles.alphabet.letters:
                raise InputError(f"the leave values are not for the {tiles.name} tiles")
            known[key] = leaves
        return known[key]

    def _wins_for(self, lexicon: Lexicon, tiles: TileSet) -> WinModel:
        key, known = (lexicon.digest, tiles), self._wins
        if key not in known:
            known[key] = default_win_model(lexicon, tiles)
        return known[key]

    def _settled(self, lexicon: Lexicon, tiles: TileSet) -> "Engine":
        """This engine with nothing left to look up, so that it is the same on another machine."""
        engine = Engine(lexicon, self._leaves_for(lexicon, tiles))
        engine._data_folder = None
        engine._wins[lexicon.digest, tiles] = self._wins_for(lexicon, tiles)
        return engine
