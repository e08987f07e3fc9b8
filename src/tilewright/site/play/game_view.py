"""A game as one viewer may see it. No rack but their own is read until it is over."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, cast

from pydantic import Field

from tilewright.site.core.people import PersonKind
from tilewright.site.core.schemas import View
from tilewright.site.play import deadlines
from tilewright.site.play.game_parts import Line, RulesView, Squares, rules_view
from tilewright.site.play.live_game import How, Offer, Table

_AWAY = 30_000  # milliseconds without a sign of them


class Player(View):
    name: str
    kind: PersonKind | None
    rating: int | None
    rating_change: int | None
    score: int
    clock: Annotated[int, Field(description="Milliseconds left now; below zero in overtime.")]
    tiles: Annotated[int, Field(description="How many they hold.")]
    rack: Annotated[list[str] | None, Field(description="Null while it is hidden. ? is a blank.")]
    offer: Offer | None
    away: bool
    left: Annotated[bool, Field(description="The game, which the others play on.")]


class GameView(View):
    id: str
    version: Annotated[int, Field(description="Goes up with each turn.")]
    revision: Annotated[int, Field(description="Goes up with any change.")]
    live: bool
    how: Annotated[How | None, Field(description="How it ended.")]
    winners: list[int]
    rated: bool
    word_list: str
    rules: RulesView
    players: list[Player]
    you: Annotated[int | None, Field(description="Your seat, or null if you are watching.")]
    on_turn: int
    paused: bool
    clock_runs: bool
    allowance: Annotated[
        int, Field(description="Milliseconds of this turn's days, which go before the clock's.")
    ]
    awaiting_acceptance: bool
    ends_in: Annotated[
        int | None, Field(description="Milliseconds until an absence or a wait ends it.")
    ]
    challengeable: Annotated[list[str], Field(description="The words that you may challenge now.")]
    scoreless_turns: int
    board: Squares
    bag: int
    unseen: Annotated[list[str], Field(description="All that is not on the board or your rack.")]
    cgp: Annotated[str | None, Field(description="The position, when it is your turn.")]
    sheet: list[Line]
    rematch: str | None


def game_view(table: Table, you: int | None, now: int, seen: Sequence[int | None]) -> GameView:
    if you not in table.views:
        table.views[you] = _timeless(table, you)
    away = absences(table, now, seen)
    on_turn, view = table.state.on_turn, cast(GameView, table.views[you])
    timely = {
        "players": [_player(table, seat, you, now, gone) for seat, gone in enumerate(away)],
        "allowance": max(table.state.allowance - _spent(table, now), 0),
        "ends_in": _ends_in(table, now, seen[on_turn], away[on_turn]),
    }
    return view.model_copy(update=timely)


def absences(table: Table, now: int, seen: Sequence[int | None]) -> list[bool]:
    expected = table.people_playing if table.live and not table.by_correspondence else []
    return [seat in expected and (at is None or now - at > _AWAY) for seat, at in enumerate(seen)]


def _timeless(table: Table, you: int | None) -> GameView:
    state = table.state
    position = state.position(open_racks=False)
    held = state.racks[you] if you is not None else ()
    own = replace(position, racks=(held, *position.racks[1:]))
    yours = table.live and you == state.on_turn
    may_challenge = table.live and you in state.playing and state.rules.challenge != "void"
    last = state.last_play if may_challenge else None
    open_to_challenge = last and not last.ruled_on and last.played.seat != you
    return GameView(
        id=table.id,
        version=table.version,
        revision=table.revision,
        live=table.live,
        how=table.how,
        winners=list(state.ended.winners) if state.ended else [],
        rated=table.rated,
        word_list=state.started.lexicon,
        rules=rules_view(state.rules),
        players=[],
        you=you,
        on_turn=state.on_turn,
        paused=table.paused,
        clock_runs=table.clock_runs,
        awaiting_acceptance=table.live and state.went_out is not None,
        allowance=0,
        ends_in=None,
        challengeable=_latest_words(table) if open_to_challenge else [],
        scoreless_turns=state.scoreless,
        board=state.board.rows(),
        bag=len(state.bag) if state.gone else position.bag,
        unseen=list(own.unseen),
        cgp=position._with_clues_in_cgp().to_cgp() if yours else None,
        sheet=table.lines_for(you),
        rematch=table.rematch,
    )


def _player(table: Table, number: int, you: int | None, now: int, away: bool) -> Player:
    state, seat = table.state, table.seats[number]
    spent = max(_spent(table, now) - state.allowance, 0) * (number == state.on_turn)
    return Player(
        name=seat.name,
        kind=seat.kind,
        rating=seat.rating,
        rating_change=seat.rating_change,
        score=state.scores[number],
        clock=state.clocks[number] - spent,
        tiles=len(state.racks[number]),
        rack=list(state.racks[number]) if number == you or not table.live else None,
        offer=seat.offer,
        away=away,
        left=number in state.gone,
    )


def _spent(table: Table, now: int) -> int:
    return max(now - table.turn_began, 0) if table.clock_runs else 0


def _latest_words(table: Table) -> list[str]:
    words = next(line.words for line in reversed(table.public_lines) if line.kind == "play")
    return list(dict.fromkeys(words))


def _ends_in(table: Table, now: int, seen: int | None, away: bool) -> int | None:
    due = deadlines.due(table, seen or 0)
    pressing = (table.timed and not table.paused and away) or deadlines.awaits_last_word(table)
    return max(due - now, 0) if due is not None and pressing else None
