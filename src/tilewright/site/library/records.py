"""A finished game with all its racks, to step through or take away."""

import re
from typing import Annotated, NamedTuple

from pydantic import Field
from sqlalchemy import select

from tilewright.game.gcg.notices import gcg_notices
from tilewright.game.gcg.writer import format_gcg
from tilewright.site.analysis.positions import PositionView, list_positions, position_view
from tilewright.site.analysis.review_inputs import lexicon_for_game
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import View
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.game_view import rules_view
from tilewright.site.play.live_game import require_finished
from tilewright.site.play.schemas import GameSummary, RulesView, ScoreLineView
from tilewright.site.play.summaries import SUMMARY_COLUMNS, load_summaries
from tilewright.site.play.tables import games


class TurnView(View):
    seat: int
    position: PositionView


class GameRecordView(View):
    about: GameSummary
    editable: bool
    rules: RulesView
    word_list: Annotated[str, Field(description="The one that it is analysed with.")]
    title: str
    notes: list[str]
    warnings: list[str]
    sheet: list[ScoreLineView]
    turns: Annotated[list[TurnView], Field(description="Before each turn, and after the last.")]


class GcgDownload(NamedTuple):
    name: str
    text: str
    notices: list[str]  # what other programs will not get from it


class GameRecords:
    def __init__(
        self, database: Database, tables: GameRepository, allowed: rate_limits.RateLimiter
    ) -> None:
        self._database, self._tables, self._limits = database, tables, allowed

    def record(self, viewer: Person | None, game: str) -> GameRecordView:
        self._limits.spend(rate_limits.LOOKUPS, viewer)
        with self._database.reading() as db:
            table = require_finished(self._tables.read(db, game))
            [about] = load_summaries(db, select(*SUMMARY_COLUMNS).where(games.c.id == game), viewer)
            warnings = db.execute(select(games.c.warnings).where(games.c.id == game)).scalar_one()
        return GameRecordView(
            about=about,
            editable=viewer is not None and table.keeper == viewer.id,
            rules=rules_view(table.state.rules),
            word_list=lexicon_for_game(table.state.started).name,
            title=dict(table.state.started.details).get("title", ""),
            notes=list(table.state.opening_notes),
            warnings=warnings,
            sheet=table.lines_for(None),
            turns=[
                TurnView(seat=seat, position=position_view(x)) for seat, x in list_positions(table)
            ],
        )

    def gcg(self, viewer: Person | None, game: str, *, as_scored: bool = False) -> GcgDownload:
        self._limits.spend(rate_limits.LOOKUPS, viewer)
        table = require_finished(self._tables.get(game))
        names = (re.sub(r"\W+", "-", seat.name).strip("-")[:30] for seat in table.seats)
        return GcgDownload(
            f"{'-v-'.join(names)}-{game[:4]}.gcg",
            format_gcg(table.state, as_scored=as_scored),
            gcg_notices(table.state, as_scored=as_scored),
        )
