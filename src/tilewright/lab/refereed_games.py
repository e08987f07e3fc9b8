"""Plays a match's games through the referee, for players that the kernel cannot play alone."""

from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from random import Random
from threading import Event
from typing import NamedTuple

from tilewright.engine import robot
from tilewright.engine.engine import ROBOT_SECONDS, Engine
from tilewright.errors import InputError
from tilewright.game.events import Noted, Tiles
from tilewright.game.game import Game
from tilewright.game.gcg.writer import export_gcg
from tilewright.game.moves import Play, parse_move
from tilewright.lab.game_setup import GameSetup
from tilewright.lab.program_robot import RUN_PREFIX, ForfeitError
from tilewright.lab.user_robots import Side, UserRobot, open_user_robot, side_name


class MatchGameResult(NamedTuple):
    """The result of one game, from the point of view of the match's first side."""

    ours: int
    theirs: int
    half_wins: int
    forfeit: tuple[int, str] | None = None  # which side forfeited, and why
    record: tuple[int, str, list[str]] | None = None  # the game's number, GCG and warnings


DealResult = tuple[MatchGameResult, MatchGameResult]  # with the first side starting, then replying


class TwoEndedBag:
    """A shuffled bag from which each seat draws at its own end.

    When a deal is played again with other players, the seats then get much the same tiles.
    """

    def __init__(self, seed: int, number: int) -> None:
        self._rng = Random(f"{seed} {number}")
        self._order: list[str] = []

    def draw(self, seat: int, bag: Tiles, count: int) -> Tiles:
        for tile in (Counter(bag) - Counter(self._order)).elements():
            self._order.insert(self._rng.randint(0, len(self._order)), tile)
        return tuple(self._order.pop(-seat) for _ in range(count))


@dataclass(frozen=True)
class RefereedDeals:
    """Plays a batch of a match's games. Each shuffle of the bag is played twice, seats swapped."""

    setup: GameSetup
    sides: tuple[Side, Side]
    engines: list[Engine]
    seconds: float | None
    seed: int
    recorded: bool

    def __call__(self, deals: range, stop: Event) -> list[DealResult]:
        seconds = ROBOT_SECONDS if self.seconds is None else self.seconds
        with ExitStack() as stack:
            user_robots = {
                number: stack.enter_context(closing(own))
                for number, side in enumerate(self.sides)
                if (own := open_user_robot(side, seconds))
            }
            return [
                (self._play(deal, 0, user_robots, stop), self._play(deal, 1, user_robots, stop))
                for deal in deals
            ]

    def _play(
        self, deal: int, our_seat: int, user_robots: dict[int, UserRobot], stop: Event
    ) -> MatchGameResult:
        rules = replace(self.setup.rules, minutes=0)
        names = [side_name(side).removeprefix(RUN_PREFIX) for side in self.sides]
        names = [f"{names[0]} A", f"{names[1]} B"] if names[0] == names[1] else names
        players = names[our_seat], names[1 - our_seat]
        bag = TwoEndedBag(self.seed, deal)
        game = Game._with_tile_source(players, rules, self.setup.lexicon, bag.draw)
        forfeit = None
        while not game.over and not stop.is_set():
            side = game.on_turn ^ our_seat
            if game.awaiting_acceptance:  # no phony gets this far
                game.accept()
            elif side in user_robots:
                try:
                    _play_answer(game, user_robots[side].move(game.position(), stop))
                except ForfeitError as error:
                    user_robots[side].close()
                    forfeit = side, str(error)
                    game._record([Noted(f"{names[side]} forfeits. It {error}.")])
                    game.resign()
            else:
                seed = hash((self.seed, deal, len(game._events)))
                settings = robot.ThinkingLimits(self.seconds, 1, seed, stop)
                robot.take_turn(game, self.engines[side], str(self.sides[side]), settings)
        half_wins = 2 // len(game.winners) if our_seat in game.winners else 0
        number = 2 * deal + our_seat + 1
        record = (number, *export_gcg(game._state)) if self.recorded else None
        ours, theirs = game.scores[our_seat], game.scores[1 - our_seat]
        return MatchGameResult(ours, theirs, half_wins, forfeit, record)


def _play_answer(game: Game, text: str) -> None:
    """Play a user's robot's move. The protocol has no challenges, so a phony forfeits the game."""
    alphabet, board = game.rules.tiles.alphabet, game._state.board
    try:
        move = parse_move(text, alphabet)
        words = board.words(board.place(move)) if isinstance(move, Play) else []
        if phonies := game.lexicon._phonies(words, alphabet):
            raise ForfeitError(f"played a phony: {', '.join(phonies)}")
        game.play(robot.pass_if_stalled(game, move))
    except InputError as error:
        raise ForfeitError(f"made an illegal move: {error}") from None
