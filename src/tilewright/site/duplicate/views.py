"""A sitting as one viewer may see it: no top, verdict or other's play of a round that is open."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Row

from tilewright.game.board import Board
from tilewright.game.duplicate import DuplicateDeal, parse_stored_play
from tilewright.game.moves import Play
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import View
from tilewright.site.core.uptime import Uptime
from tilewright.site.play.game_parts import Placed, RulesView, Squares, placed_by, rules_view

Kind = Literal["alone", "room", "daily"]
Phase = Literal["waiting", "open", "shown", "over"]


class Submitted(View):
    move: str
    text: str
    placed: Placed
    points: Annotated[int, Field(description="In an open round, as if its words were good.")]
    phonies: list[str]
    bonus: int


class ClosedRound(View):
    rack: list[str]
    top: Submitted
    yours: Submitted | None


class Standing(View):
    rank: int
    name: str
    you: bool
    total: int
    behind: Annotated[int, Field(description="The top's total.")]
    share: Annotated[float, Field(description="Of the top's total.")]
    final: bool = False
    last: Annotated[Submitted | None, Field(description="In the last round that closed.")] = None


class Sitting(View):
    id: str
    revision: int
    kind: Kind
    day: str | None
    phase: Phase
    round: int
    seconds: int
    ends_in: Annotated[int | None, Field(description="Milliseconds until the next phase.")]
    clock_runs: Annotated[bool, Field(description="False while plays cannot be stored.")]
    word_list: str
    rules: RulesView
    board: Squares
    rack: Annotated[list[str], Field(description="Empty unless a round is open.")]
    redrawn: bool
    bag: int
    host: bool
    entered: bool
    yours: Submitted | None
    final: bool
    rounds: list[ClosedRound]
    top: int
    standings: list[Standing]


@dataclass(frozen=True)
class Held:
    """A sitting at one revision, with all that is hidden."""

    row: Row[Any]
    deal: DuplicateDeal
    entrants: list[Row[Any]]
    submissions: dict[tuple[int, int], Row[Any]]  # by round and person

    @property
    def closed(self) -> int:
        return int(self.row.round - (self.row.phase == "open"))

    @cached_property
    def tops(self) -> list[Submitted]:
        played = zip(self.deal.boards, self.deal.rounds[: self.closed], strict=False)
        return [_submitted(board, one.top) for board, one in played]

    @cached_property
    def standings(self) -> list[tuple[int, Standing]]:
        top, totals = self.deal.top(self.closed), [one.total for one in self.entrants]
        return [
            (
                one.person,
                standing(totals.index(one.total) + 1, one.name, one.total, top).model_copy(
                    update={
                        "final": self.is_final(one.person),
                        "last": self.marked(self.closed, one.person),
                    }
                ),
            )
            for one in self.entrants
        ]

    def is_final(self, person: int) -> bool:
        row = self.submissions.get((self.row.round, person))
        return bool(row and row.final and self.row.phase == "open")

    def marked(self, round: int, person: int) -> Submitted | None:
        row = self.submissions.get((round, person))
        if not (row and row.move):
            return None
        found = _submitted(
            self.deal.boards[round - 1], parse_stored_play(row.move, self.deal.rules)
        )
        verdict = {"points": row.score, "phonies": row.phonies.split(), "bonus": row.bonus}
        return found.model_copy(update=verdict) if round <= self.closed else found


def sitting_view(held: Held, viewer: Person | None, uptime: Uptime) -> Sitting:
    row, deal, me = held.row, held.deal, viewer.id if viewer else 0
    board, asked = deal.boards[held.closed], deal.rounds[held.closed : row.round]
    rack = [tile for one in asked for tile in one.rack]
    return Sitting(
        id=row.id,
        revision=row.revision,
        kind=row.kind,
        day=row.day,
        phase=row.phase,
        round=row.round,
        seconds=row.seconds,
        ends_in=None if row.due is None else max(row.due - uptime.now(), 0),
        clock_runs=uptime.is_running,
        word_list=deal.lexicon,
        rules=rules_view(deal.rules),
        board=board.rows(),
        rack=rack,
        redrawn=any(one.redrawn for one in asked),
        bag=deal.rules.tiles.size - len(board.tiles) - len(rack),
        host=row.person == me,
        entered=any(one.person == me for one in held.entrants),
        yours=held.marked(row.round, me) if asked else None,
        final=held.is_final(me),
        rounds=[
            ClosedRound(rack=list(deal.rounds[at].rack), top=top, yours=held.marked(at + 1, me))
            for at, top in enumerate(held.tops)
        ],
        top=deal.top(held.closed),
        standings=[
            x.model_copy(update={"you": True}) if id == me else x for id, x in held.standings
        ],
    )


def standing(rank: int, name: str, total: int, top: int, *, you: bool = False) -> Standing:
    share = round(total / top, 4) if top else 1
    return Standing(rank=rank, name=name, you=you, total=total, behind=top - total, share=share)


def _submitted(board: Board, play: Play) -> Submitted:
    return Submitted(
        move=str(play),
        text=board.spelled_out(play),
        placed=placed_by(play),
        points=board.score(play),
        phonies=[],
        bonus=0,
    )
