"""Shows live boards to the public, and to those who hold one of the director's links."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, Row

from tilewright.errors import NotFoundError
from tilewright.game.game import create_players
from tilewright.game.gcg.writer import export_gcg
from tilewright.game.saved_games import game_from_dict
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.page_cache import VersionedCache
from tilewright.site.live_boards import pairings, repository, schemas, views
from tilewright.site.live_boards.access import read_settings, role_of
from tilewright.site.tournaments.public_reports import PublicReports
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament import stage
from tilewright.tournament.pages.attachments import EventAttachments
from tilewright.tournament.standings import EventStanding, standings


@dataclass
class RenderedBoard:
    """A board's view, whose JSON is made at most once however many viewers it has."""

    view: schemas.LiveBoardView

    @cached_property
    def json(self) -> str:
        return self.view.model_dump_json()


@dataclass(eq=False)
class LiveViewing:
    """In each method, `key` is from a director's link, or is empty for the public."""

    _database: Database
    _store: TournamentStore
    _reports: PublicReports

    def __post_init__(self) -> None:
        self._rendered = VersionedCache[RenderedBoard]()
        self._standings = VersionedCache[list[EventStanding]]()

    def list_games(self, id: str, key: str, *, with_coming: bool) -> schemas.LiveEventView:
        """List the games that have been entered and, `with_coming`, those that could be next."""
        with self._database.reading() as db:
            role, delay = role_of(db, id, key), read_settings(db, id).delay
            boards = {board.pairing: board for board in repository.started_boards(db, id)}
        event = self._store.get(id).event
        games = set(filter(None, (pairings.find_pairing(event, x) for x in boards)))
        games.update(pairings.current_games(event) if with_coming else ())
        listed = [
            views.summary(event, game, boards.get(pairings.pairing_id(game)))
            for game in sorted(games, key=lambda x: (-x.round, x.board, x.players))
        ]
        return schemas.LiveEventView(name=event.settings.name, role=role, delay=delay, games=listed)

    def board(self, id: str, address: str, key: str) -> RenderedBoard:
        event, attached = self._store.get(id).event, self._attachments(id)
        with self._database.reading() as db:
            role = role_of(db, id, key)
            boards = {board.pairing: board for board in repository.started_boards(db, id)}
            game = pairings.resolve_address(event, address, boards)
            heading = views.board_heading(event, game, attached)
            board = boards.get(heading.id) or repository.find_board(db, id, heading.id)
            settings, is_public = read_settings(db, id), role == "viewer"
            return self._rendered.get(
                (id, heading.id, is_public),
                (heading, board and board.revision, settings),
                lambda: RenderedBoard(render(db, heading, board, settings, is_public=is_public)),
            )

    def standings(self, id: str, address: str, count: int) -> schemas.LiveStandings:
        """Return the top of the standings of the division that plays at a board."""
        view, snapshot = self.board(id, address, "").view, self._store.get(id)
        event, attached = snapshot.event, self._attachments(id)
        division = event.division_of(pairings.get_pairing(event, view.id).players[0])
        key = id, division.id
        table = self._standings.get(key, snapshot.version, lambda: standings(event, division))
        lines = [
            schemas.LiveStandingView(**views.player_view(x, attached).model_dump(), rank=x.rank)
            for x in table[:count]
        ]
        round = stage.last_played(event, division)
        return schemas.LiveStandings(division=view.division, round=round, standings=lines)

    def gcg(self, id: str, address: str, *, as_scored: bool) -> tuple[str, str]:
        """Return the file name and the text of a finished game."""
        view = self.board(id, address, "").view
        with self._database.reading() as db:
            if not (board := repository.find_board(db, id, view.id)):
                raise NotFoundError("no move of this game has been entered")
            return f"game-{view.id}.gcg", finished_gcg(db, board, view, as_scored=as_scored)

    def _attachments(self, id: str) -> EventAttachments:
        return self._reports.attachments(self._reports.view(None, id))


def render(
    db: Connection,
    heading: views.BoardHeading,
    board: Row[Any] | None,
    settings: schemas.LiveSettings,
    *,
    is_public: bool,
) -> schemas.LiveBoardView:
    """Build what the public sees of a board, or else the latest version with its racks."""
    state, latest = views.state_of(board), board.version if board else 0
    number = board.shown if board and is_public else latest
    return views.board_view(
        heading,
        repository.get_version(db, board, number) if board and number else None,
        settings.rule_set,
        shows_racks=not is_public or bool(board and board.shows_racks),
        state=state,
        delay=settings.delay if is_public and state != "over" else 0,
        number=None if is_public else latest,
    )


def finished_gcg(
    db: Connection, board: Row[Any], view: schemas.LiveBoardView, *, as_scored: bool = False
) -> str:
    if not board.is_over:
        raise ForbiddenError("this game can be downloaded when it is over")
    state, _ = game_from_dict(repository.get_version(db, board, board.version).record)
    players = create_players([player.name for player in view.players])
    details = (("title", f"{view.event}, {view.round_name}"),)
    started = replace(state.started, players=players, details=details)
    return export_gcg(replace(state, started=started), as_scored=as_scored)[0]
