"""Builds one viewer's view of a game. Other players' racks stay hidden until the game is over."""

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import lru_cache

from tilewright.game.rule_descriptions import describe_rules
from tilewright.game.rules import Rules
from tilewright.site.play import deadlines
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.schemas import GameView, RulesView, SeatView, TileView

_AWAY_AFTER = 30_000  # milliseconds
_RULE_SETTINGS = RulesView.model_fields.keys() & {x.name for x in fields(Rules)} - {"tiles"}


def game_view(game: LiveGame, you: int | None, now: int, seen: Sequence[int | None]) -> GameView:
    """Return the game as seat `you` sees it, or as a spectator does if `you` is None.

    `seen` holds the uptime at which each player last had the game open.
    """
    if you not in game.view_cache:
        game.view_cache[you] = _view_without_times(game, you)
    away, on_turn = who_is_away(game, now, seen), game.state.on_turn
    times = {
        "players": [_seat_view(game, seat, you, now, gone) for seat, gone in enumerate(away)],
        "allowance": max(game.state.allowance - _time_spent(game, now), 0),
        "ends_in": _ends_in(game, now, seen[on_turn], away[on_turn]),
    }
    return game.view_cache[you].model_copy(update=times)


def who_is_away(game: LiveGame, now: int, seen: Sequence[int | None]) -> list[bool]:
    """Return, for each seat, whether its player should be present and has not been seen lately."""
    expected = game.human_seats if game.live and not game.by_correspondence else []
    return [n in expected and (at is None or now - at > _AWAY_AFTER) for n, at in enumerate(seen)]


def rules_view(rules: Rules) -> RulesView:
    return _rules_view(rules, (rules.name, rules.word_list, rules.board.name, rules.tiles.name))


@lru_cache(maxsize=64)
def _rules_view(rules: Rules, _names: tuple[str, ...]) -> RulesView:
    """Return the API's view of the rules. `_names` only extends the cache key, since rules that
    compare equal may have different names."""
    tiles, alphabet = rules.tiles, rules.tiles.alphabet
    kinds = zip(alphabet.letters, alphabet.blank_forms, tiles.counts, tiles.points, strict=True)
    return RulesView(
        **{name: getattr(rules, name) for name in _RULE_SETTINGS},
        in_words=describe_rules(rules),
        squares=list(rules.board.rows),
        start=rules.board.start,
        tiles=[
            TileView(letter=x, blank=blank, count=count, points=points, vowel=x in tiles.vowels)
            for x, blank, count, points in kinds
        ],
        blanks=tiles.blanks,
    )


def _view_without_times(game: LiveGame, you: int | None) -> GameView:
    """Build the parts of a view that stay the same as time passes, so that they can be cached."""
    state = game.state
    position = state.position(open_racks=False)
    rack = state.racks[you] if you is not None else ()
    your_position = replace(position, racks=(rack, *position.racks[1:]))
    your_turn = game.live and you == state.on_turn
    may_challenge = game.live and you in state.playing and state.rules.challenge != "void"
    last = state.last_play if may_challenge else None
    open_to_challenge = last and not last.ruled_on and last.played.seat != you
    return GameView(
        id=game.id,
        version=game.version,
        revision=game.revision,
        live=game.live,
        how=game.how,
        winners=list(game.winners),
        rated=game.rated,
        word_list=state.started.lexicon,
        rules=rules_view(state.rules),
        players=[],
        you=you,
        on_turn=state.on_turn,
        paused=game.paused,
        clock_runs=game.clock_runs,
        awaiting_acceptance=game.live and state.went_out is not None,
        allowance=0,
        ends_in=None,
        challengeable=_last_play_words(game) if open_to_challenge else [],
        scoreless_turns=state.scoreless,
        board=state.board.rows(),
        bag=len(state.bag) if state.gone else position.bag,
        unseen=list(your_position.unseen),
        cgp=position._with_clues_in_cgp().to_cgp() if your_turn else None,
        sheet=game.lines_for(you),
        rematch=game.rematch,
    )


def _seat_view(game: LiveGame, number: int, you: int | None, now: int, away: bool) -> SeatView:
    state, seat = game.state, game.seats[number]
    spent = max(_time_spent(game, now) - state.allowance, 0) if number == state.on_turn else 0
    return SeatView(
        name=seat.name,
        kind=seat.kind,
        rating=seat.rating,
        rating_change=seat.rating_change,
        score=state.scores[number],
        clock=state.clocks[number] - spent,
        tiles=len(state.racks[number]),
        rack=list(state.racks[number]) if number == you or not game.live else None,
        offer=seat.offer,
        away=away,
        left=number in state.gone,
    )


def _time_spent(game: LiveGame, now: int) -> int:
    return max(now - game.turn_began, 0) if game.clock_runs else 0


def _last_play_words(game: LiveGame) -> list[str]:
    words = next(line.words for line in reversed(game.public_lines) if line.kind == "play")
    return list(dict.fromkeys(words))


def _ends_in(game: LiveGame, now: int, seen: int | None, away: bool) -> int | None:
    due = deadlines.next_deadline(game, seen or 0)
    is_near = (game.timed and not game.paused and away) or deadlines.is_acceptance_timed(game)
    return max(due - now, 0) if due is not None and is_near else None
