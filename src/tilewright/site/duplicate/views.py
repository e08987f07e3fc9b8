"""Builds a viewer's view of a duplicate game, hiding an open round's plays, top and phonies."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Row

from tilewright.game.board import Board
from tilewright.game.duplicate import DuplicateDeal, parse_stored_play
from tilewright.game.moves import Play
from tilewright.site.core.people import Person
from tilewright.site.core.uptime import Uptime
from tilewright.site.duplicate.rounds import count_closed
from tilewright.site.duplicate.schemas import (
    ClosedRound,
    DuplicatePlayView,
    DuplicateSession,
    DuplicateSessionBase,
    DuplicateStanding,
)
from tilewright.site.play.game_view import rules_view
from tilewright.site.play.score_sheet import placed_tiles


@dataclass(frozen=True)
class SessionSnapshot:
    """A session at one revision, including everything that is hidden from its players."""

    row: Row[Any]
    deal: DuplicateDeal
    entrants: list[Row[Any]]  # highest total first
    submissions: dict[tuple[int, int], Row[Any]]  # by round and person

    @cached_property
    def tops(self) -> list[DuplicatePlayView]:
        """The top play of each closed round."""
        played = zip(self.deal.boards, self.deal.rounds[: count_closed(self.row)], strict=False)
        return [_play_view(board, round.top) for board, round in played]

    @cached_property
    def standings(self) -> dict[int, DuplicateStanding]:
        """Each person's standing, in order of rank."""
        closed, totals = count_closed(self.row), [player.total for player in self.entrants]
        top, standings = self.deal.top(closed), {}
        for x in self.entrants:
            rank, last = totals.index(x.total) + 1, self.submitted_play(closed, x.person)
            final = self.is_final(x.person)
            standings[x.person] = standing_view(x, rank, top, you=False, final=final, last=last)
        return standings

    def is_final(self, person: int) -> bool:
        row = self.submissions.get((self.row.round, person))
        return bool(row and row.final and self.row.phase == "open")

    def submitted_play(self, round: int, person: int) -> DuplicatePlayView | None:
        """Return a person's play in a round. Its words are judged only if the round has closed."""
        row = self.submissions.get((round, person))
        if not (row and row.move):
            return None
        play = _play_view(self.deal.boards[round - 1], parse_stored_play(row.move, self.deal.rules))
        verdict = {"points": row.score, "phonies": row.phonies.split(), "bonus": row.bonus}
        return play.model_copy(update=verdict) if round <= count_closed(self.row) else play


def session_view(
    session: SessionSnapshot, viewer: Person | None, uptime: Uptime
) -> DuplicateSession:
    row, deal, me = session.row, session.deal, viewer.id if viewer else 0
    board = deal.boards[count_closed(row)]
    open_round = deal.rounds[row.round - 1] if row.phase == "open" else None
    rack = list(open_round.rack) if open_round else []
    return DuplicateSession(
        **{name: getattr(row, name) for name in (*DuplicateSessionBase.model_fields, "revision")},
        ends_in=None if row.due is None else max(row.due - uptime.now(), 0),
        clock_runs=uptime.is_running,
        word_list=deal.lexicon,
        rules=rules_view(deal.rules),
        board=board.rows(),
        rack=rack,
        redrawn=bool(open_round and open_round.redrawn),
        bag=deal.rules.tiles.size - len(board.tiles) - len(rack),
        host=row.person == me,
        entered=me in session.standings,
        yours=session.submitted_play(row.round, me) if open_round else None,
        final=session.is_final(me),
        rounds=[
            ClosedRound(
                rack=list(deal.rounds[n].rack), top=top, yours=session.submitted_play(n + 1, me)
            )
            for n, top in enumerate(session.tops)
        ],
        top=deal.top(count_closed(row)),
        standings=[
            standing.model_copy(update={"you": True}) if person == me else standing
            for person, standing in session.standings.items()
        ],
    )


def standing_view(player: Row[Any], rank: int, top: int, **more: Any) -> DuplicateStanding:  # noqa: ANN401
    """Compare a player's total with `top`, the total of the top plays."""
    name, total, share = player.name, player.total, round(player.total / top, 4) if top else 1
    return DuplicateStanding(
        rank=rank, name=name, total=total, behind=top - total, share=share, **more
    )


def _play_view(board: Board, play: Play) -> DuplicatePlayView:
    text, points = board.spelled_out(play), board.score(play)
    return DuplicatePlayView(
        move=str(play), text=text, placed=placed_tiles(play), points=points, phonies=[], bonus=0
    )
