"""The referee, which checks each action of a player and returns the events that follow from it.

It never changes a game itself. `challenges.py` and `endings.py` hold those parts of the rules.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from tilewright.errors import IllegalError
from tilewright.game import events as ev
from tilewright.game.challenges import rule_on_challenge
from tilewright.game.endings import eliminate_player, end_game, is_out_of_time
from tilewright.game.events import Tiles
from tilewright.game.moves import Exchange, Move, Play
from tilewright.game.state import GameState, without
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.alphabet import BLANK, join_tiles
from tilewright.tiles.tileset import RACK_SIZE

# Where drawn tiles come from: given the seat that draws, the bag and a count, it returns the tiles.
TileSource = Callable[[int, Tiles, int], Tiles]


def draw_at_random(chance: Random, _seat: int, bag: Tiles, count: int) -> Tiles:
    """Draw tiles at random. Bind `chance` with `functools.partial` to get a `TileSource`."""
    return tuple(chance.sample(bag, count))


@dataclass(frozen=True)
class Referee:
    """Enforces the rules with one word list, and takes new tiles from `draw`."""

    lexicon: Lexicon
    draw: TileSource

    def deal(self, state: GameState, racks: Sequence[Tiles]) -> list[ev.Event]:
        """Deal the opening racks. Each starts with any tiles that `racks` gives for its seat."""
        events: list[ev.Event] = []
        if state.rules.tiles.size < RACK_SIZE * len(state.racks):
            raise IllegalError("the tile set is too small to give every player a rack")
        for seat, rack in enumerate(racks):
            check_in_bag(state.after(*events), rack)
            events.append(ev.Drew(seat, rack))
        for seat in state.playing:
            events += self._refill(state.after(*events), seat)
        return events

    def move(self, state: GameState, move: Move) -> list[ev.Event]:
        check_running(state)
        if state.went_out is not None:
            if move.tiles:
                name = state.name(state.went_out)
                raise IllegalError(f"{name} went out: accept it, or challenge")
            return self.accept(state)
        if isinstance(move, Play):
            events = self._play(state, move)
        elif isinstance(move, Exchange):
            events = self._exchange(state, move)
        else:
            events = [ev.Passed(state.on_turn)]
        return _with_automatic_events(state, events)

    def accept(self, state: GameState) -> list[ev.Event]:
        """Accept the play that went out, which ends the game."""
        check_running(state)
        if state.went_out is None:
            raise IllegalError("nobody has gone out. Other plays are accepted by moving on")
        return end_game(state, "went-out", out=state.went_out)

    def challenge(self, state: GameState, seat: int, named: Sequence[str]) -> list[ev.Event]:
        """Rule on the named words of the last play, or on all of them if none is named."""
        check_running(state)
        check_playing(state, seat)
        return _with_automatic_events(state, rule_on_challenge(state, seat, named, self.lexicon))

    def resign(self, state: GameState, seat: int) -> list[ev.Event]:
        check_running(state)
        check_playing(state, seat)
        return _with_automatic_events(state, eliminate_player(state, seat, "resigned"))

    def end_by_agreement(self, state: GameState) -> list[ev.Event]:
        check_running(state)
        return end_game(state, "agreed") if state.went_out is None else self.accept(state)

    def spend(self, state: GameState, milliseconds: int) -> list[ev.Event]:
        """Take time off the clock of the player on turn, who loses past the overtime limit."""
        check_running(state)
        if state.went_out is not None:
            return []  # going out stops the clock
        spent = ev.Spent(state.on_turn, milliseconds)
        later = state.after(spent)
        if not is_out_of_time(later, spent.seat):
            return [spent]
        forfeit = eliminate_player(later, spent.seat, "out-of-time")
        return _with_automatic_events(state, [spent, *forfeit])

    def _play(self, state: GameState, play: Play) -> list[ev.Event]:
        seat, alphabet = state.on_turn, state.rules.tiles.alphabet
        play = state.board.place(play)
        _check_on_rack(state, alphabet.as_rack(play.tiles))
        if state.rules.challenge == "void":
            phonies = ", ".join(self.lexicon._phonies(state.board.words(play), alphabet))
            if phonies:
                raise IllegalError(f"not in the {self.lexicon.name} word list: {phonies}")
        played = ev.Played(seat, play, state.board.score(play))
        return [played, *self._refill(state.after(played), seat)]

    def _exchange(self, state: GameState, exchange: Exchange) -> list[ev.Event]:
        bag, count = state.bag, len(exchange.tiles)
        if not count:
            raise IllegalError("name at least one tile to exchange")
        if len(bag) < (needed := max(state.rules.exchange_minimum, count)):
            raise IllegalError(
                f"this exchange needs {needed} tiles in the bag, which has {len(bag)}"
            )
        _check_on_rack(state, exchange.tiles, is_play=False)
        # The new tiles are drawn before the old ones go back.
        drawn = self.draw(state.on_turn, bag, count)
        tiles = state.rules.tiles.alphabet.in_order(exchange.tiles)
        return [ev.Exchanged(state.on_turn, tiles, count), ev.Drew(state.on_turn, drawn)]

    def _refill(self, state: GameState, seat: int) -> list[ev.Event]:
        bag = state.bag
        count = min(RACK_SIZE - len(state.racks[seat]), len(bag))
        return [ev.Drew(seat, self.draw(seat, bag, count))] if count else []


def check_running(state: GameState) -> None:
    """Raise an error if the game is over, is only a record, or has an overdraw to resolve."""
    if state.ended:
        raise IllegalError("the game is over")
    if not state.started.refereed:
        raise IllegalError("this is a record of a game, not a game in progress")
    if state.overdraw:
        raise IllegalError("the overdrawn tiles must be put back first")


def check_playing(state: GameState, seat: int) -> None:
    if seat in state.gone:
        raise IllegalError(f"{state.name(seat)} has left the game")


def check_in_bag(state: GameState, rack: Tiles) -> None:
    if len(rack) > RACK_SIZE:
        raise IllegalError(f"a rack holds at most {RACK_SIZE} tiles")
    if missing := without(rack, state.bag):
        raise IllegalError(f"there is no {join_tiles(missing)} left to put on the rack")


def _check_on_rack(state: GameState, tiles: Tiles, *, is_play: bool = True) -> None:
    rack = state.racks[state.on_turn]
    if missing := without(tiles, rack):
        hint = " (a lower-case letter is a blank)" if is_play and BLANK in (*missing, *rack) else ""
        raise IllegalError(f"the rack {join_tiles(rack)} lacks {join_tiles(missing)}{hint}")


def _with_automatic_events(state: GameState, events: list[ev.Event]) -> list[ev.Event]:
    """Add the events that follow by themselves: lost turns, and the end of the game."""
    state = state.after(*events)
    while not state.ended:
        following: list[ev.Event]
        if state.went_out is not None and state.last_play:
            if not state.last_play.ruled_on and state.rules.challenge != "void":
                break
            following = end_game(state, "went-out", out=state.went_out)
        elif state.scoreless >= state.rules.scoreless_turns:
            following = end_game(state, "scoreless")
        elif state.on_turn in state.turns_to_lose:
            following = [ev.Passed(state.on_turn, lost_turn=True)]
        else:
            break
        events, state = events + following, state.after(*following)
    return events
