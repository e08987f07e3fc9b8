"""A full-screen word judge's station for the terminal, and the log of its challenges."""

import getpass
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window, WindowAlign
from sqlalchemy.exc import OperationalError

from tilewright.cli import output
from tilewright.errors import InputError, NotFoundError
from tilewright.files.exports import write_export
from tilewright.files.text import printable, tidy
from tilewright.lexicon.lexicon import Lexicon
from tilewright.site.judge.schemas import Judgement, StationRead
from tilewright.site.judge.stations import (
    MIN_STATION_PASSWORD_LENGTH,
    JudgeStations,
    log_csv,
    verdict_text,
    word_list_title,
)
from tilewright.site.study.local_study import Study
from tilewright.study import judge_rules as rules
from tilewright.wording import pluralize

_LOG_LINES = 50
_LEAVING_KEYS = (Keys.ControlC, Keys.ControlD, Keys.ControlQ)
_MIN_VERDICT_SECONDS = 0.5  # so that a held key cannot clear the verdict before it is seen


class StationScreen:
    """The state of a station's screen: it takes key presses, and returns the lines to show."""

    def __init__(
        self,
        stations: JudgeStations,
        station: StationRead,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._stations, self._station, self._clock = stations, station, clock
        self._alphabet = stations.alphabet(station.id)
        self.has_left, self._since = False, clock()
        self._reset()

    def press(self, key: str) -> None:
        self.tick()
        if self.verdict and self._clock() < self._since + _MIN_VERDICT_SECONDS:
            return
        self._since, self._problem = self._clock(), ""
        try:
            self._act_on(key)
        except InputError as error:
            self._problem = error.cause[0].upper() + error.cause[1:]
        except OperationalError:
            self._problem = "This cannot be logged, so it has not been judged. Call the director"

    def tick(self) -> None:
        """Clear a verdict or abandoned typing once its time is up."""
        seconds = rules.VERDICT_SECONDS if self.verdict else rules.IDLE_SECONDS
        if self._clock() > self._since + seconds:
            self._reset()

    def lines(self) -> list[str]:
        if verdict := self.verdict:
            headline = "✔  ACCEPTABLE" if verdict.acceptable else "✘  NOT ACCEPTABLE"
            word_list = f"Word list: {word_list_title(verdict.word_list)}"
            return [headline, "", "   ".join(verdict.words), "", word_list]
        if self._step == "count":
            keys = f"Challenger: press 1 to {rules.MAX_CHALLENGED_WORDS}"
            prompt = ["How many words are challenged?", "", keys]
        elif self._step == "words":
            typed = f"{self._alphabet.upper(self._typed)}_"
            prompt = [f"Challenger: type the {pluralize(self._count, 'word')}", "", typed]
            prompt += ["", "Opponent: check the spelling, and press Tab"]
        else:
            prompt = ["Type the password to leave, and press Enter", "", "*" * len(self._typed)]
        return [*prompt, "", self._problem]

    def _reset(self) -> None:
        self._step: Literal["count", "words", "password"] = "count"
        self._count, self._typed, self._problem = 0, "", ""
        self._since = self._clock()
        self.verdict: Judgement | None = None

    def _act_on(self, key: str) -> None:
        if self.verdict or key == Keys.Escape:
            self._reset()
        elif key in _LEAVING_KEYS:
            self._step, self._typed = "password", ""
            if not self._station.locked:
                self._leave()
        elif self._step == "count":
            if key in list("12345678"[: rules.MAX_CHALLENGED_WORDS]):
                self._step, self._count = "words", int(key)
        elif key == Keys.Backspace:
            self._typed = self._typed[:-1]
        elif key == Keys.Enter and self._step == "password":
            self._leave()
        elif key == Keys.Tab and self._step == "words":
            self.verdict = self._stations.judge(self._station.id, self._count, self._typed)
        elif (key == Keys.Enter or len(key) == 1) and len(self._typed) < rules.MAX_CHALLENGE_LENGTH:
            self._typed += " " if key == Keys.Enter else printable(key)

    def _leave(self) -> None:
        typed, self._typed = self._typed, ""
        with suppress(NotFoundError):  # the station was closed from the site
            self._stations.leave(self._station.id, typed)
        self.has_left = True


def run_station(lexicon: Lexicon, name: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("a station must be run in a terminal")
    password = _ask_for_password()
    with Study() as study:
        stations = JudgeStations(study._database)
        station = stations.open(study._person, tidy(name)[:100], lexicon, password)
        title = f"{station.name} · {word_list_title(station.word_list)}"
        _application(StationScreen(stations, station), title).run()
    output.say("The station is closed. `tilewright judge --log` shows its challenges.")


def show_log(word_list: str | None, file: str | None, json: bool) -> None:
    with Study() as study:
        count = None if json or file else _LOG_LINES
        log = JudgeStations(study._database).log(None, word_list, count)
    if file:
        write_export(file, log_csv(log), "judge's log")
    if json:
        output.print_json(log.model_dump(mode="json", include={"challenges"}))
    elif file or not log.total:
        output.say(f"{'Wrote' if file else 'The log has'} {pluralize(log.total, 'challenge')}.")
    else:
        rows = []
        for x in reversed(log.challenges):
            when = f"{x.made.astimezone():%Y-%m-%d %H:%M}"
            rows.append((when, x.station, x.word_list, verdict_text(x), " ".join(x.words)))
        output.print_table(("Time", "Station", "Word list", "Verdict", "Words"), rows)
        if log.total > _LOG_LINES:
            output.notice(f"These are the last {_LOG_LINES} of {log.total:,}. --output saves all.")


def _ask_for_password() -> str:
    while password := getpass.getpass("A password for leaving the station (Enter for none): "):
        if len(password) < MIN_STATION_PASSWORD_LENGTH:
            output.notice(f"It needs at least {MIN_STATION_PASSWORD_LENGTH} characters.")
        elif password == getpass.getpass("The same again: "):
            break
        else:
            output.notice("The two passwords differ.")
    return password


def _application(screen: StationScreen, title: str) -> Application[None]:
    keys = KeyBindings()

    def pressed(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        for character in event.data if key == Keys.BracketedPaste else [key]:
            screen.press(character)
        if screen.has_left and not event.app.is_done:
            event.app.exit()

    named = (Keys.Tab, Keys.Enter, Keys.Backspace, Keys.Escape, Keys.BracketedPaste, *_LEAVING_KEYS)
    for key in (Keys.Any, *named):
        keys.add(key, eager=key != Keys.Any)(pressed)

    def text() -> str:
        screen.tick()
        return "\n".join(screen.lines())

    def colours() -> str:
        if screen.verdict is None:
            return "bold"
        return f"bold fg:#ffffff bg:{'#15702f' if screen.verdict.acceptable else '#b3202c'}"

    def centred(content: str | Callable[[], str]) -> Window:
        control = FormattedTextControl(content, show_cursor=False)
        return Window(control, align=WindowAlign.CENTER, wrap_lines=True, dont_extend_height=True)

    footer = "Esc starts again · Ctrl-C leaves"
    parts = [centred(title), Window(), centred(text), Window(), centred(footer)]
    layout = Layout(HSplit(parts, style=colours))
    return Application(layout, key_bindings=keys, full_screen=True, refresh_interval=0.25)
