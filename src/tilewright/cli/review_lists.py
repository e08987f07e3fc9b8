"""Asks which word list a game was played with, if its record names none, and keeps the answer."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import xxhash

from tilewright.cli import output
from tilewright.files.disk import MEGABYTE, made_folder, write_own_file
from tilewright.files.home import data_folder
from tilewright.files.text import read_text
from tilewright.game.game import Game
from tilewright.lexicon import library
from tilewright.postmortem.word_list import played_with

HOW_TO_NAME_THE_LIST = (
    "Which word list was it? For grades, install that list with `tilewright lexicon add`, and "
    "give it with --lexicon NAME if the record does not name it."
)


@contextmanager
def naming_lists(
    chosen: str | None, *, may_ask: bool, subject: str = "was this game"
) -> Iterator[Callable[[Game], Game]]:
    """Give a function that returns a game with the word list that the user has said it had.

    The user is asked at most once, and only at a terminal. A list that is `chosen` with --lexicon
    corrects an earlier answer.
    """
    answers, changed = _read_answers(), {}
    may_ask = may_ask and sys.stdin.isatty() and sys.stdout.isatty()
    said: list[str] = []

    def with_list(game: Game) -> Game:
        if game._state.started.lexicon:
            return game
        key = _key_of(game)
        name = _installed(answers.get(key, ""))
        if chosen is not None:
            if name and (corrected := _installed(chosen)):
                changed[key] = corrected
            return game
        if not name and may_ask:
            said[:] = said or [_ask(subject)]
            if name := said[0]:
                changed[key] = name
        return played_with(game, name) if name else game

    try:
        yield with_list
    finally:
        if changed:
            made_folder(_path().parent)
            lines = (f"{key} {name}\n" for key, name in (_read_answers() | changed).items())
            write_own_file(_path(), "".join(lines).encode())


def _ask(subject: str) -> str:
    """Return the name of an installed list, or nothing if the user cannot give one."""
    names = ", ".join(card.name for card in library.cards())
    output.say_wrapped(f"Which word list {subject} played with? You have: {names}.")
    with suppress(EOFError):
        while typed := input("Type its name, or press Enter if it is another or unknown: ").strip():
            if name := _installed(typed):
                return name
            output.say("That list is not installed. `tilewright lexicon add FILE` installs one.")
    return ""


def _installed(name: str) -> str:
    card = library.find_card(name)
    return card.name if card else ""


def _key_of(game: Game) -> str:
    """A game is known by its moves, so the answer outlasts a new file name or new notes."""
    return xxhash.xxh3_64_hexdigest(ascii([(str(x.move), x.score) for x in game.turns]).encode())


def _path() -> Path:
    return data_folder() / "games" / "word-lists.txt"


def _read_answers() -> dict[str, str]:
    if not _path().exists():
        return {}
    lines = read_text(_path(), 64 * MEGABYTE, "a file of answers", "utf-8").splitlines()
    return {key: name for key, _, name in (line.partition(" ") for line in lines)}
