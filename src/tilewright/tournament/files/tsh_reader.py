"""Reads a tsh event: `config.tsh` with its division files, an archive, or a NASPA submission."""

import re
from collections.abc import Callable

from tilewright.errors import MalformedError, NotFoundError, located, quoted
from tilewright.files.fields import check_range
from tilewright.files.text import decode
from tilewright.tournament.checks import MOST_DIVISIONS
from tilewright.tournament.files.cards import put_cards
from tilewright.tournament.files.literals import read_setting
from tilewright.tournament.files.reading import Reading
from tilewright.tournament.files.t_file import read_cards
from tilewright.tournament.files.tsh_settings import TshSettings
from tilewright.wording import listed

Lines = list[tuple[int, str]]
Beside = Callable[[str], tuple[str, bytes] | None]  # a file's name for messages, and its content
_CONFIG = re.compile(
    r"^[ \t]*+(division[ \t]++\S++[ \t]++\S++[ \t]*+$|config[ \t]++\w++\S*+[ \t]*+=)", re.I | re.M
)
_MARKER = re.compile(r"#(begin|end)_file\s+name=(\S+).*", re.IGNORECASE)
_OPENS_DIVISION = re.compile(r"#division\s+(.+)", re.IGNORECASE)


def looks_like_config(text: str) -> bool:
    return _CONFIG.search(text) is not None


def read_division(reading: Reading, text: str, name: str) -> None:
    """A `.t` file, or several joined by #division lines as NASPA takes them."""
    parts: list[tuple[str, Lines]] = [(name, [])]
    for number, line in enumerate(text.split("\n"), 1):
        if opened := _OPENS_DIVISION.fullmatch(line.strip()):
            parts.append((opened[1], []))
        parts[-1][1].append((number, line))
    for index, (title, lines) in enumerate(parts):
        if (cards := read_cards(reading, lines)) or index:
            put_cards(reading, reading.add_division(title), cards)


def read_config(reading: Reading, text: str, beside: Beside) -> None:
    commands, embedded = _split(text)
    settings, declared = TshSettings(reading), []
    for number, line in commands:
        with located(reading.source, number):
            keyword, *words = line.split()
            match keyword.lower():
                case "division" if len(words) == 2:
                    declared.append((words[0], words[1], number))
                case "division":
                    raise MalformedError("a division line has a name and a file")
                case "config" if setting := read_setting(line.split(None, 1)[-1]):
                    settings.note(setting, number)
                case "autopair":
                    settings.note_autopair(words, number)
                case "classes":
                    settings.note_classes(words)
                case "prize":
                    settings.note_prize(words, number)
                case "encoding":
                    pass  # it is found from the bytes
                case "config":
                    reading.warn(f"{quoted(line)} is not a plain value, and was left out", number)
                case _:
                    reading.warn(f"{quoted(line)} was left out: nothing in a file is run", number)
    if not declared:
        raise MalformedError("it declares no division, as in: division A a.t")
    check_range(len(declared), 1, MOST_DIVISIONS, "the number of divisions")
    settings.apply_to_event()
    config = reading.source
    for name, file, number in declared:
        lines = embedded.pop(file.lower(), None)
        with located(config, number):
            found = beside(file) if lines is None else None
            if lines is None and found is None:
                reading.warn(f"division {name} is left out, as {quoted(file)} is missing", number)
                continue
            division = reading.add_division(name)
        if found:
            reading.source = found[0]
            with located(reading.source):
                lines = list(enumerate(decode(found[1], "a division file").split("\n"), 1))
        put_cards(reading, division, read_cards(reading, lines or []))
        reading.source = config
        settings.apply_to_division(division)
    if not reading.event.divisions:
        files = listed([quoted(file) for _, file, _ in declared])
        cause = f"the division file{'s' * (len(declared) > 1)} {files} must come with it"
        raise NotFoundError(cause, line=declared[0][2])
    for file, lines in embedded.items():
        reading.warn(f"{quoted(file)} belongs to no division", lines[0][0] if lines else None)


def _split(text: str) -> tuple[Lines, dict[str, Lines]]:
    commands: Lines = []
    embedded: dict[str, Lines] = {}
    inside, opened_at = None, 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if marker := _MARKER.fullmatch(line):
            name = marker[2].lower()
            if inside != (name if marker[1].lower() == "end" else None):
                raise MalformedError("this marker does not match the one before", line=number)
            inside, opened_at = (None if inside else name), number
            embedded.setdefault(name, [])
        elif inside:
            embedded[inside].append((number, line))
        elif line and not line.startswith("#"):
            commands.append((number, line))
    if inside:
        raise MalformedError(f"{quoted(inside)} has no end. Is the file cut short?", line=opened_at)
    return commands, embedded
