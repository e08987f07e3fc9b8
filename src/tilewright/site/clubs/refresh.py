"""Updates a club's phony marks and game statistics when a word list, record or review changes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, select

from tilewright.club import results
from tilewright.club.bingos import BingoChecker
from tilewright.club.models import ID, RECORDED, ClubResult, ClubState
from tilewright.lexicon import registry
from tilewright.site.analysis.tables import reviews
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.tables import games

_BATCH_SIZE = 5000


class GameVersion(NamedTuple):
    revision: int
    reviewed: float | None  # when its review was finished, if it has one


class SourceVersions(NamedTuple):
    """The versions of the word lists and game records behind a club's phony marks and stats."""

    lists: tuple[object, ...] = ()
    games: dict[str, GameVersion] = {}  # noqa: RUF012


def load_source_versions(db: Connection, state: ClubState) -> SourceVersions:
    names = (state.settings.word_list, state.settings.mark, *state.lists)
    digests = (x and x.digest for x in map(registry.find_metadata, dict.fromkeys(names)))
    ids = state.games[state.games[:, RECORDED] > 0, ID].tolist()
    recorded = [record.game for id in ids if (record := state.results[id].record)]
    found = select(games.c.id, games.c.revision, reviews.c.status, reviews.c.finished)
    found = found.select_from(games.outerjoin(reviews)).where(~games.c.live)
    versions = {
        game: GameVersion(revision, (finished or 0) if status == "done" else None)
        for some in _batches(recorded)
        for game, revision, status, finished in db.execute(found.where(games.c.id.in_(some)))
    }
    return SourceVersions((*names, *digests), versions)


def refresh_results(
    db: Connection,
    repository: GameRepository,
    state: ClubState,
    sources: SourceVersions,
    suspects: Iterable[ClubResult],
) -> Iterator[ClubResult]:
    """Yield a fresh copy of each result in `suspects` whose phony marks or statistics are stale."""
    checker = BingoChecker(state.settings)
    for result in suspects:
        if result.state == "void" or not (result.bingos or result.record):
            continue
        after, record = result, result.record
        if (bingos := checker.marked(result.bingos, result.word_list)) != result.bingos:
            after = result._replace(bingos=bingos)
        if record and record.game in sources.games:
            lexicon = checker.lexicon_of(result.word_list)
            revision = sources.games[record.game].revision
            digest = lexicon.digest if lexicon else ""
            if (revision, digest) != (record.revision, record.digest):
                game = repository.read(db, record.game).game
                after = after._replace(record=record._replace(revision=revision, digest=digest))
                is_rewritten = record.revision not in (0, revision)
                redo = results.read_record if is_rewritten else results.recount_stats
                after = redo(after, game, checker) if len(game.players) == 2 else after
        if after != result:
            yield after


def load_mistakes(db: Connection, sources: SourceVersions) -> dict[str, list[tuple[int, int]]]:
    """Return each seat's mistakes and graded turns, for the games that have been reviewed."""
    reviewed, found = [id for id, x in sources.games.items() if x.reviewed is not None], {}
    for some in _batches(reviewed):
        from tilewright.site.analysis.review_schemas import PlayerTally
        from tilewright.site.analysis.tally import sum_totals  # which is slow to load

        done = reviews.c.game.in_(some), reviews.c.status == "done"
        for game, tallies in db.execute(select(reviews.c.game, reviews.c.tally).where(*done)):
            totals = (sum_totals(PlayerTally.model_validate(x).phases.values()) for x in tallies)
            found[game] = [(seat.errors, seat.turns) for seat in totals]
    return {game: seats for game, seats in found.items() if len(seats) == 2}


def _batches(ids: list[str]) -> Iterator[list[str]]:
    return (ids[start : start + _BATCH_SIZE] for start in range(0, len(ids), _BATCH_SIZE))
