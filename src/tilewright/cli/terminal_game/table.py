"""Runs a game: asks each player in turn, keeps the clocks, and saves before it shows anything."""

import random
import time
from collections.abc import Callable
from pathlib import Path

from tilewright.cli import boards, score_sheet
from tilewright.cli.terminal_game import screen
from tilewright.cli.terminal_game.keyboard import Keyboard
from tilewright.cli.terminal_game.narration import HELP, narrate, welcome
from tilewright.cli.terminal_game.typed import read_move
from tilewright.engine import robot
from tilewright.engine.engine import Candidate, Engine, check_level
from tilewright.errors import InputError, MalformedError, quoted
from tilewright.game.game import Game
from tilewright.game.moves import Play
from tilewright.game.state import without

_HINTS = 5


class Table:
    def __init__(self, game: Game, engine: Engine, file: Path, *, resumed: bool) -> None:
        self.game, self.engine, self.file = game, engine, file
        self.levels = [player.robot for player in game._state.started.players]
        self.people = [seat for seat, level in enumerate(self.levels) if not level]
        self.keyboard = Keyboard()
        self.messages = welcome(game, resumed=resumed)
        self.arranged: dict[int, list[str]] = {}
        self.hints: list[Candidate] = []
        self.viewer = self.people[0] if len(self.people) == 1 else None
        self.told = len(game._events)
        self.since = time.monotonic()
        self.commands: dict[str, Callable[[str], object]] = {
            "pass": lambda _: game.play("-"),
            "exchange": self._exchange,
            "swap": self._exchange,
            "challenge": lambda words: game.challenge(*words.replace(",", " ").split()),
            "accept": lambda _: game.accept(),
            "resign": self._resign,
            "agree": self._agree,
            "hint": self._hint,
            "shuffle": lambda _: random.shuffle(self._rack()),
            "sort": lambda _: self.arranged.clear(),
            "sheet": self._show_sheet,
            "save": self._save_copy,
            "help": lambda _: self.messages.extend(HELP),
            "?": lambda _: self.messages.extend(HELP),
        }

    def run(self) -> None:
        for level in filter(None, self.levels):
            check_level(level)
        if not self.game.over and self.game.position().rack:
            self.engine.best(self.game.position())  # any tables are built before a clock runs
        try:
            while not self.game.over:
                self.game.save(self.file)
                self._take_turn()
                self.messages += narrate(self.game._state, self.game._events[self.told :])
                self.told = len(self.game._events)
        except (EOFError, KeyboardInterrupt):
            self.game.save(self.file)
            if not self.game.over:
                print(f"The game is saved. `tilewright play` resumes it, from {self.file}")
                return
        self.game.save(self.file)
        record = self.file.with_suffix(".gcg")
        self.game.write(record)
        ending = [score_sheet.result(self.game._state), f"The record is {record}"]
        screen.draw(self.game._state, (), self.messages + ending)

    def _take_turn(self) -> None:
        game = self.game
        watching = [seat for seat in game._state.playing if self.levels[seat]]
        if watching and robot.spots_phony(game):
            game.challenge(player=watching[0])
        elif level := self.levels[game.on_turn]:
            robot.take_turn(game, self.engine, level)
        else:
            self._ask_person()

    def _ask_person(self) -> None:
        game = self.game
        if self.viewer != game.on_turn:
            screen.draw(game._state, (), self.messages)
            self.keyboard.ask(
                lambda: f"{game.players[game.on_turn]}, press Enter to see your rack. "
            )
            self.viewer = game.on_turn
        if game.awaiting_acceptance:
            self.messages.append("That was the last tile. Type accept, or challenge.")
        screen.draw(game._state, self._rack(), self.messages)
        self.messages, self.since = [], time.monotonic()
        try:
            line = self.keyboard.ask(self._prompt, self._preview, self._time_is_up)
        finally:
            self._charge_clock()
        try:
            if not game.over and game.on_turn == self.viewer:
                self._obey(line.strip())
        except InputError as error:
            self.messages.append(f"Not done: {error}.")

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        turns = len(self.game._state.sheet)
        if word.lower() in ("quit", "exit"):
            raise EOFError
        if command := self.commands.get(word.lower()):
            command(rest.strip())
        elif line in [str(number + 1) for number in range(len(self.hints))]:
            self.game.play(self.hints[int(line) - 1].move)
        elif line.isalpha():
            raise MalformedError(
                f"{quoted(line)} needs a square, as in 8H {line[:15]}. Or type help"
            )
        elif line:
            self.game.play(read_move(line, self.game.position()))
        if len(self.game._state.sheet) != turns:
            self.hints = []

    def _exchange(self, tiles: str) -> None:
        if not tiles:
            raise MalformedError("name the tiles, as in exchange UVW")
        self.game.play(f"-{tiles}")

    def _resign(self, _: str) -> None:
        if self.keyboard.ask(lambda: "Type yes to resign: ").strip().lower() in ("y", "yes"):
            self.game.resign()

    def _agree(self, _: str) -> None:
        if any(self.levels):
            raise InputError("robots play to the end. You can resign, or quit and resume later")
        if self.keyboard.ask(lambda: "Type yes if all agree to stop: ").strip().lower() in (
            "y",
            "yes",
        ):
            self.game.end_by_agreement()

    def _hint(self, _: str) -> None:
        position = self.game.position()
        self.hints = self.engine.moves(position, _HINTS)
        heading, *lines = boards.candidate_lines(position, self.hints)
        self.messages += [f"{heading}   (type a number to play it)", *lines]

    def _show_sheet(self, _: str) -> None:
        self.messages += score_sheet.sheet_lines(self.game._state, open_racks=False)

    def _save_copy(self, name: str) -> None:
        file = Path(name.strip("\"'")).expanduser() if name else self.file
        is_record = file.suffix.lower() == ".gcg"
        if file != self.file and file.exists():
            answer = self.keyboard.ask(lambda: f"{file} exists. Type yes to replace it: ")
            if answer.strip().lower() not in ("y", "yes"):
                return
        try:
            (self.game.write if is_record else self.game.save)(file)
        except OSError as error:
            raise InputError(error.strerror or "it cannot be written", source=str(file)) from None
        how = "" if is_record else " To go on from there: tilewright play --resume FILE"
        self.messages.append(f"Saved as {file}.{how}")

    def _rack(self) -> list[str]:
        """Kept tiles stay as they were arranged, and new ones go on the end."""
        rack = self.game._state.racks[self.game.on_turn]
        order = self.arranged.get(self.game.on_turn, [])
        for tile in without(order, rack):
            order.remove(tile)
        self.arranged[self.game.on_turn] = order + list(without(rack, order))
        return self.arranged[self.game.on_turn]

    def _seconds_left(self) -> float:
        return self.game.clocks[self.game.on_turn] - (time.monotonic() - self.since)

    def _time_is_up(self) -> bool:
        rules = self.game.rules
        return bool(rules.minutes) and self._seconds_left() < -60 * rules.overtime_limit - 0.01

    def _charge_clock(self) -> None:
        if self.game.rules.minutes:
            self.game.spend(time.monotonic() - self.since)

    def _prompt(self) -> str:
        clock = f" {screen.clock_text(self._seconds_left())}" if self.game.rules.minutes else ""
        return f"{self.game.players[self.game.on_turn]}{clock} > "

    def _preview(self, line: str) -> str:
        """The score alone: whether the words are good is for a challenge to find out."""
        position = self.game.position()
        try:
            move = read_move(line, position)
            return f"{position.score(move)} points" if isinstance(move, Play) else ""
        except InputError:
            return ""
