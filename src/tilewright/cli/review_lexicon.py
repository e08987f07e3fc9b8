"""Asks which installed word list a game was played with, and keeps the answer.

The question arises if a record names no list, or one that is not installed under that name.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import xxhash

from tilewright.cli import output
from tilewright.errors import InputError
from tilewright.files.disk import MEGABYTE, make_folder, write_own_file
from tilewright.files.folders import data_folder
from tilewright.files.text import read_text
from tilewright.game.game import Game
from tilewright.lexicon import registry
from tilewright.lexicon.registry import LexiconMetadata
from tilewright.reviews.lexicon_fit import with_lexicon


@contextmanager
def lexicon_resolver(
    chosen: str | None, known_as: str | None, *, may_ask: bool, subject: str = "was this game"
) -> Iterator[Callable[[Game], Game]]:
    """Yield a function that gives a game the word list that the user says it was played with.

    `chosen` and `known_as` are the options --lexicon and --known-as, which correct an earlier
    answer. Without them the user is asked, at a terminal only, and once for each missing list.
    """
    chosen_list = registry.find_metadata(chosen) if chosen else None
    if known_as is not None and chosen_list is None:
        raise InputError("--known-as needs --lexicon, with the name of an installed list")
    may_ask = may_ask and sys.stdin.isatty() and sys.stdout.isatty()
    answers, changed = _read_answers(), dict[str, str]()
    replies: dict[str, LexiconMetadata | None] = {}  # by the name in the record
    reminded: set[str] = set()

    def with_list(game: Game) -> Game:
        named, key = game._state.started.lexicon, _key_of(game)
        if chosen_list and known_as and registry.same_name(named, known_as):
            changed[key] = chosen_list.name
            return _with_installed_list(game, chosen_list)
        if not _lacks_list(game):
            return game
        if chosen is not None:
            if chosen_list and key in answers and not named:
                changed[key] = chosen_list.name
            return game
        if installed := registry.find_metadata(answers.get(key, "")):
            if (reminder := _reminder(named, installed)) not in reminded:
                reminded.add(reminder)
                output.notice(reminder)
        elif may_ask:
            if named not in replies:
                replies[named] = _ask(named, subject)
            if installed := replies[named]:
                changed[key] = installed.name
        return _with_installed_list(game, installed) if installed else game

    try:
        yield with_list
    finally:
        if changed:
            make_folder(_path().parent)
            lines = (f"{key} {name}\n" for key, name in (_read_answers() | changed).items())
            write_own_file(_path(), "".join(lines).encode())


def with_earlier_answer(game: Game) -> Game:
    """Return the game with the word list that the user gave for its review, if they gave one."""
    installed = _lacks_list(game) and registry.find_metadata(_read_answers().get(_key_of(game), ""))
    return _with_installed_list(game, installed) if installed else game


def how_to_get_grades(named: str, used: str) -> str:
    """Tell the user how to get a game graded, when it names list `named` but `used` was used."""
    if not named:
        return (
            "Which word list was it? For grades, give it with --lexicon NAME. "
            "`tilewright lexicon add FILE` installs a list."
        )
    if not registry.find_metadata(named):
        return (
            f"For grades, install that list with `tilewright lexicon add FILE --name {named}`. "
            f"If you have it under another name, give --lexicon NAME --known-as {named}."
        )
    if not registry.same_name(named, used):
        return "For grades, leave out --lexicon."
    return (
        "If it was played with another list, give that with --lexicon NAME. If its record names "
        f"the wrong one, add --known-as {named}."
    )


def _lacks_list(game: Game) -> bool:
    started = game._state.started
    return not (started.digest or registry.find_metadata(started.lexicon))


def _with_installed_list(game: Game, installed: LexiconMetadata) -> Game:
    """Make a game use an installed word list, but keep any list name that its record gives."""
    return with_lexicon(game, game._state.started.lexicon or installed.name, installed.digest)


def _reminder(named: str, installed: LexiconMetadata) -> str:
    if named:
        return (
            f"You have said that your list {installed.name} is {named}. "
            f"--lexicon NAME --known-as {named} corrects that."
        )
    return f"You have said that the word list was {installed.name}. --lexicon NAME corrects that."


def _ask(named: str, subject: str) -> LexiconMetadata | None:
    """Ask which installed list a game used. Return None if the user does not name one."""
    names = ", ".join(installed.name for installed in registry.list_installed())
    if named:
        question = f"No list called {named} is installed. Is it here under another name?"
        prompt = "Type that name, or press Enter if it is not here: "
    else:
        question = f"Which word list {subject} played with?"
        prompt = "Type its name, or press Enter if it is another or unknown: "
    output.say_wrapped(f"{question} You have: {names}.")
    with suppress(EOFError):
        while typed := input(prompt).strip():
            if installed := registry.find_metadata(typed):
                return installed
            output.say("That list is not installed. `tilewright lexicon add FILE` installs one.")
    return None


def _key_of(game: Game) -> str:
    """Hash a game's moves, so that its chosen word list is remembered despite renames or notes."""
    return xxhash.xxh3_64_hexdigest(ascii([(str(x.move), x.score) for x in game.turns]).encode())


def _path() -> Path:
    return data_folder() / "games" / "word-lists.txt"


def _read_answers() -> dict[str, str]:
    if not _path().exists():
        return {}
    lines = read_text(_path(), 64 * MEGABYTE, "a file of answers", "utf-8").splitlines()
    return {key: name for key, _, name in (line.partition(" ") for line in lines)}
