"""Reviews a folder of games, or a file of several, one game to a thread."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event

import xxhash

from tilewright.engine.engine import Engine
from tilewright.engine.identity import engine_identity
from tilewright.engine.leaves import Leaves
from tilewright.errors import InputError, NotFoundError, error_source
from tilewright.files.exports import write_export
from tilewright.game.game import Game
from tilewright.game.game_files import GameText, read_games
from tilewright.game.rules import Rules
from tilewright.lab.long_runs import Checkpoint, open_workers
from tilewright.reviews.effort import REVIEW_VERSION, ReviewEffort
from tilewright.reviews.grading import Review, grade_game, pinned_engine
from tilewright.reviews.lexicon_fit import Fit, check_lexicon_fit, with_lexicon
from tilewright.reviews.report import folder_report
from tilewright.reviews.summary import ReviewSummary, summarise_review, totals_by_player
from tilewright.tiles.tileset import TileSet

_MAX_GAMES = 20_000
_MIN_MEGABYTES = 64
_log = logging.getLogger("tilewright")
_EngineKey = tuple[str, str, TileSet, bool]  # a list's name and digest, the tiles, `Fit.foreign`
_Engines = dict[_EngineKey, Engine]


@dataclass(frozen=True)
class _GameToReview:
    name: str  # the file's name, with the game's number if the file holds several
    text: GameText
    word_list: tuple[str, str]  # the name and digest of the game's word list
    engine: _EngineKey
    fit: Fit


_Games = list[_GameToReview]


def write_review(review: Review, folder: Path, name: str) -> str:
    """Write the annotated game and the report, and return the report's name."""
    stem = name.rpartition(".")[0] or name
    review.write(folder / f"{stem}.review.gcg")
    review.write(folder / f"{stem}.review.html")
    return f"{stem}.review.html"


def review_folder(
    folder: Path,
    engine: Engine,
    rules: Rules | None,
    effort: ReviewEffort,
    *,
    output: Path | None,
    scheduler: str | None,
    resume: bool,
    encoding: str | None = None,
    with_list: Callable[[Game], Game] = lambda game: game,
) -> ReviewSummary:
    """Review every game, write the reports to `output` if it is given, and return a summary.

    `with_list` may give a game the word list that the user says it was played with.
    """
    errors: list[ReviewSummary] = []
    engines: _Engines = {}
    records: _Games = []
    # Word lists are looked up here, since a worker may have none installed.
    for name, text in _game_texts(folder, encoding, errors):
        with _listing_error(name, errors):
            game = with_list(Game._from_text(text, rules))
            lexicon, started = engine._lexicon_for(game.position()), game._state.started
            fit = check_lexicon_fit(lexicon, game, chosen=engine._lexicon is not None)
            key = lexicon.name, lexicon.digest, game.rules.tiles, fit.foreign
            if key not in engines:
                engines[key] = pinned_engine(engine, game, fit)
            records.append(_GameToReview(name, text, (started.lexicon, started.digest), key, fit))
    settings = effort.seconds, effort.iterations, effort.work, output and str(output.resolve())
    inputs = _fingerprint(records, engines)
    description = *inputs, rules and rules._to_dict(), REVIEW_VERSION, settings
    with (
        open_workers(effort.threads, scheduler) as workers,
        Checkpoint(description, effort.seed, resume=resume) as checkpoint,
    ):
        done: list[ReviewSummary] = checkpoint.state.get("done", [])
        if effort.seconds is not None:
            share = max(effort.megabytes // effort.threads, _MIN_MEGABYTES)
            effort = replace(effort, megabytes=share)
        work = partial(_review_game, engines, rules, replace(effort, threads=1))
        batches = ([record] for record in records[len(done) :])
        for [record], result in workers.run("Reviewing", work, batches, len(records), len(done)):
            if isinstance(result, str):
                _log.warning(result)
                entry: ReviewSummary = {"error": result}
            else:
                report = output and write_review(result, output, record.name)
                entry = summarise_review(result) | {"report": report}
            done = [*done, {"file": record.name} | entry]
            checkpoint.record({"done": done})
    games = [entry for entry in done if "error" not in entry]
    errors += (entry for entry in done if "error" in entry)
    if not games:
        raise InputError("none of its games could be reviewed", source=str(folder))
    players = totals_by_player(games)
    if output:
        page = folder_report(players, games, errors)
        write_export(output / "index.html", page.encode(), "review index")
    return {"games": games, "players": players, "errors": errors, "seed": checkpoint.seed}


def _review_game(
    engines: _Engines, rules: Rules | None, effort: ReviewEffort, batch: _Games, stop: Event
) -> Review | str:
    """Return the review of a batch's one game, or the reason why it could not be reviewed."""
    [record] = batch
    try:
        with error_source(record.name):
            game = with_lexicon(Game._from_text(record.text, rules), *record.word_list)
            engine = engines[record.engine]
            return grade_game(game, engine, record.fit, effort, stop, lambda _: None)
    except InputError as error:
        return str(error)


def _fingerprint(records: _Games, engines: _Engines) -> tuple[object, ...]:
    """Describe the games and their engines, so that a checkpoint resumes only the same run."""
    digest = xxhash.xxh3_64_hexdigest
    games = [(x.name, digest(x.text.text.encode()), x.engine[:2], x.fit) for x in records]
    leaves = [digest(x._leaves._table) for x in engines.values() if isinstance(x._leaves, Leaves)]
    lists = [(x._lexicon, key[2]) for key, x in engines.items() if x._lexicon is not None]
    return games, leaves, [engine_identity(lexicon, tiles) for lexicon, tiles in lists]


def _game_texts(
    folder: Path, encoding: str | None, errors: list[ReviewSummary]
) -> list[tuple[str, GameText]]:
    """Read the games in a folder or file, naming each by its file and any number within it."""
    found: list[tuple[str, GameText]] = []
    for path in _game_files(folder) if folder.is_dir() else [folder]:
        with _listing_error(path.name, errors):
            if not path.is_file():
                raise InputError("this is not a file")
            texts = read_games(path, encoding)
            for notice in dict.fromkeys(x for text in texts for x in text.notices):
                _log.warning(f"{path.name}, {notice}")
            for number, text in enumerate(texts, 1):
                name = f"{path.stem} (game {number}){path.suffix}" if len(texts) > 1 else path.name
                found.append((name, text))
        if len(found) > _MAX_GAMES:
            raise InputError(f"a review takes at most {_MAX_GAMES:,} games", source=str(folder))
    return found


@contextmanager
def _listing_error(name: str, errors: list[ReviewSummary]) -> Iterator[None]:
    """Catch an input error from one game's file and add it to `errors`, so the review goes on."""
    try:
        with error_source(name):
            yield
    except InputError as error:
        _log.warning(str(error))
        errors.append({"file": name, "error": str(error)})


def _game_files(folder: Path) -> list[Path]:
    files = sorted(filter(_is_game_file, folder.iterdir()))
    if not files:
        raise NotFoundError("this folder has no .gcg or .json files", source=str(folder))
    if len(files) > _MAX_GAMES:
        raise InputError(f"a review takes at most {_MAX_GAMES:,} files", source=str(folder))
    records = {path.stem for path in files if path.suffix.lower() == ".gcg"}
    twins = {path for path in files if path.suffix.lower() == ".json" and path.stem in records}
    if twins:
        more = f" and {len(twins) - 1:,} more" if len(twins) > 1 else ""
        _log.warning(
            "A .json file beside a .gcg of the same name is taken for the same game, and left "
            f"out: {min(twins).name}{more}."
        )
    return [path for path in files if path not in twins]


def _is_game_file(path: Path) -> bool:
    name = path.name.lower()
    is_skipped = name.startswith(".") or name.endswith(".review.gcg")
    return name.endswith((".gcg", ".json")) and not is_skipped
