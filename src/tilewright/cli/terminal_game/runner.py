"""Runs a terminal game: asks each player in turn, keeps the clocks, and saves every move."""

import os
import random
import time
from collections.abc import Callable
from pathlib import Path

from tilewright.cli import boards, output, score_sheet
from tilewright.cli.terminal_game import saves, screen
from tilewright.cli.terminal_game.keyboard import Keyboard
from tilewright.cli.terminal_game.narration import HELP, narrate, welcome
from tilewright.engine import robot
from tilewright.engine.encoding import Candidate
from tilewright.engine.engine import Engine
from tilewright.engine.levels import check_level
from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.disk import write_own_file
from tilewright.game.game import Game
from tilewright.game.moves import Play
from tilewright.game.state import without
from tilewright.game.typed_moves import parse_typed_move

_HINTS = 5


class TerminalGame:
    def __init__(
        self, game: Game, engine: Engine, file: Path, limits: robot.ThinkingLimits, *, resumed: bool
    ) -> None:
        self.game, self.engine, self.file, self.limits = game, engine, file, limits
        self.levels = [player.robot for player in game._state.started.players]
        self.people = [seat for seat, level in enumerate(self.levels) if not level]
        self.keyboards = {seat: Keyboard() for seat in self.people}
        self.messages = welcome(game, resumed=resumed)
        self.arranged: dict[int, list[str]] = {}
        self.hints: list[Candidate] = []
        self.viewer = self.people[0] if len(self.people) == 1 else None
        self.narrated = len(game._events)
        self.commands_with_text: dict[str, Callable[[str], object]] = {
            "exchange": self._exchange,
            "swap": self._exchange,
            "challenge": self._challenge,
            "save": self._save_copy,
        }
        self.plain_commands: dict[str, Callable[[], object]] = {
            "pass": lambda: game.play("-"),
            "accept": game.accept,
            "resign": self._resign,
            "agree": self._agree,
            "hint": self._hint,
            "shuffle": lambda: random.shuffle(self._rack()),
            "sort": self.arranged.clear,
            "sheet": self._show_sheet,
            "help": lambda: self.messages.extend(HELP),
            "?": lambda: self.messages.extend(HELP),
        }

    def run(self) -> None:
        for level in filter(None, self.levels):
            check_level(level)
        if not self.game.over and self.game.position().rack:
            for level in {"static", *filter(None, self.levels)}:
                # Any tables are built before a clock runs.
                self.engine.best(self.game.position(), level, seconds=0)
        try:
            while not self.game.over:
                self._save()
                self._take_turn()
                self.messages += narrate(self.game._state, self.game._events[self.narrated :])
                self.narrated = len(self.game._events)
        except (EOFError, KeyboardInterrupt):
            self._save()
            if not self.game.over:
                output.say(f"The game is saved. To go on: {saves.command_to_resume(self.file)}")
                return
        self._save()
        record = saves.record_beside(self.file)
        notices = self.game._write_gcg(record)
        self.messages += [score_sheet.describe_result(self.game._state), f"The record is {record}"]
        self.messages += [*notices, "`tilewright review FILE` grades it."]
        screen.draw(self.game._state, (), self.messages)

    def _take_turn(self) -> None:
        game = self.game
        for seat in game._state.playing:
            level = self.levels[seat]
            if level and robot.wants_to_challenge(game, self.engine, level, seat):
                game.challenge(player=seat)
                return
        if level := self.levels[game.on_turn]:
            if level == "champion" and self.viewer is not None and not game.awaiting_acceptance:
                rack = game._state.racks[self.viewer] if len(self.people) == 1 else ()
                screen.draw(game._state, rack, [*self.messages, "The champion is thinking..."])
            robot.take_turn(game, self.engine, level, self.limits)
        else:
            self._ask_person()

    def _ask_person(self) -> None:
        game = self.game
        seat = game.on_turn
        if game.awaiting_acceptance:
            self.messages.append("That was the last tile. Type accept, or challenge.")
        handing_over = self.viewer != seat
        if handing_over:
            self.hints = []
        rack = () if handing_over else self._rack()
        screen.draw(game._state, rack, self.messages, forget=handing_over)
        self.messages, self.viewer = [], seat
        line = self._ask("press Enter to see your rack" if handing_over else "")
        try:
            self._obey(line)
        except InputError as error:
            self.messages.append(f"Not done: {error}.")

    def _ask(self, question: str = "") -> str:
        """Ask the player on turn for a line while their clock runs. Return "" if time runs out."""
        game, seat = self.game, self.game.on_turn
        timed = bool(game.rules.minutes) and not game.awaiting_acceptance
        started = time.monotonic()

        def left() -> float:
            return game.clocks[seat] - (time.monotonic() - started)

        def prompt() -> str:
            clock = f" {screen.clock_text(left())}" if timed else ""
            return f"{game.players[seat]}{clock}{f', {question}' if question else ''} > "

        def time_is_up() -> bool:
            return timed and left() < -60 * game.rules.overtime_limit - 0.01

        try:
            line = self.keyboards[seat].ask(prompt, None if question else self._preview, time_is_up)
        finally:
            if timed:
                game.spend(time.monotonic() - started)
        return "" if game.over or game.on_turn != seat else line.strip()

    def _confirm(self, what: str) -> bool:
        return self._ask(f"type yes {what}").lower() in ("y", "yes")

    def _obey(self, line: str) -> None:
        """Carry out a typed line, which is a command, the number of a hint, or a move."""
        word, _, rest = line.partition(" ")
        command, turns = word.lower(), len(self.game._state.sheet)
        if command in ("quit", "exit"):
            raise EOFError
        if command in self.commands_with_text:
            self.commands_with_text[command](rest.strip())
        elif command in self.plain_commands:
            if rest:
                raise MalformedError(f"type {command} alone")
            self.plain_commands[command]()
        elif line in [str(number + 1) for number in range(len(self.hints))]:
            self.game.play(self.hints[int(line) - 1].move)
        elif word.isalpha():
            raise MalformedError(
                f"{quoted(word)} is not a command (see help). Start a play with a square: 8H WORD"
            )
        elif line:
            self.game.play(parse_typed_move(line, self.game.position()))
        if len(self.game._state.sheet) != turns:
            self.hints = []

    def _exchange(self, tiles: str) -> None:
        if not tiles:
            raise MalformedError("name the tiles, as in exchange UVW")
        self.game.play(f"-{tiles}")

    def _challenge(self, text: str) -> None:
        for seat in sorted(self.people, key=lambda seat: -len(self.game.players[seat])):
            by = f"by {self.game.players[seat]} ".lower()
            if f"{text} ".lower().startswith(by):
                self.game.challenge(*text[len(by) :].replace(",", " ").split(), player=seat)
                return
        self.game.challenge(*text.replace(",", " ").split())

    def _resign(self) -> None:
        if self._confirm("to resign"):
            self.game.resign()

    def _agree(self) -> None:
        if any(self.levels):
            raise InputError("robots play to the end. You can resign, or quit and resume later")
        if self._confirm("if all agree to stop"):
            self.game.end_by_agreement()

    def _hint(self) -> None:
        if self.game.awaiting_acceptance:
            raise InputError("there are no more moves")
        position = self.game.position()
        self.hints = self.engine.moves(position, _HINTS)
        heading, *lines = boards.candidate_lines(position, self.hints)
        self.messages += [f"{heading}   (type a number to play it)", *lines]

    def _show_sheet(self) -> None:
        self.messages += score_sheet.sheet_lines(self.game._state, open_racks=False)

    def _save(self) -> None:
        write_own_file(self.file, self.game._to_saved_game())

    def _save_copy(self, name: str) -> None:
        file = Path(os.path.expanduser(name.strip("\"'"))) if name else self.file
        is_record = file.suffix.lower() == ".gcg"
        if file != self.file and os.path.exists(file) and not self._confirm(f"to replace {file}"):
            return
        try:
            if is_record:
                self.messages += self.game._write_gcg(file)
            elif file == self.file:
                self._save()
            else:
                self.game.save(file)
        except OSError as error:
            raise InputError(error.strerror or "it cannot be written", source=str(file)) from None
        how = "" if is_record else " To go on from there: tilewright play --resume FILE"
        self.messages.append(f"Saved as {file}.{how}")

    def _rack(self) -> list[str]:
        """Return the current player's rack as they arranged it, with new tiles at the end."""
        rack = self.game._state.racks[self.game.on_turn]
        order = self.arranged.get(self.game.on_turn, [])
        for tile in without(order, rack):
            order.remove(tile)
        self.arranged[self.game.on_turn] = order + list(without(rack, order))
        return self.arranged[self.game.on_turn]

    def _preview(self, line: str) -> str:
        """Return the score of the play being typed. Its words are not judged."""
        position = self.game.position()
        try:
            move = parse_typed_move(line, position)
            return f"{position.score(move)} points" if isinstance(move, Play) else ""
        except InputError:
            return ""
