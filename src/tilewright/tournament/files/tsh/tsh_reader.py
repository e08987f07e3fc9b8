"""Reads a tsh event: `config.tsh` with its division files, an archive, or a NASPA submission."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tilewright.errors import MalformedError, NotFoundError, error_source, quoted
from tilewright.files.code_pages import WESTERN
from tilewright.files.text import DeclaredEncoding
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.limits import NumberedLines, check_size, numbered_lines
from tilewright.tournament.files.tsh import t_file
from tilewright.tournament.files.tsh.perl_values import read_settings
from tilewright.tournament.files.tsh.players import add_tsh_players
from tilewright.tournament.files.tsh.realms import python_encoding
from tilewright.tournament.files.tsh.settings import TshSettings
from tilewright.tournament.passwords import safe_to_show
from tilewright.wording import join_names

FindFile = Callable[[str], tuple[str, bytes] | None]  # finds a file: its full name and its content
_CONFIG = re.compile(
    r"^[ \t]*+(division[ \t]++\S++[ \t]++\S++[ \t]*+$|config[ \t]++\w++\S*+[ \t]*+=)", re.I | re.M
)
_ENCODING = re.compile(rb"(?:\A|[\r\n])[ \t]*+encoding[ \t]++([\w-]{1,40})[ \t]*+[\r\n]", re.I)
_HEAD = 65_536  # how much of a file is searched for its settings before it is decoded
_MARKER = re.compile(r"#(begin|end)_file\s+name=(\S+).*", re.IGNORECASE)
_OPENS_DIVISION = re.compile(r"\s*+#division\s+(.+)", re.IGNORECASE)


class _DivisionText(NamedTuple):
    """The players' lines of one division, before they are parsed."""

    name: str
    source: str | None
    lines: NumberedLines
    may_be_cut: bool = False  # the file ends in the middle of the last line


def looks_like_config(text: str) -> bool:
    return _CONFIG.search(text) is not None


def declared_encoding(content: bytes) -> DeclaredEncoding | None:
    """Return the encoding that a `config.tsh` names for itself in an `encoding` line."""
    found = _ENCODING.search(content[:_HEAD])
    if found is None:
        return None
    line = len(content[: found.end(1)].splitlines())
    return DeclaredEncoding(python_encoding(found[1].decode()), f"on line {line}")


def settings_in(config: bytes) -> TshSettings:
    """Read the settings of a `config.tsh`, for one of its `.t` files that is read alone."""
    settings = TshSettings(EventBuilder())
    # The names and values that matter are ASCII, whatever the rest is written in.
    for line in config[:_HEAD].decode("ascii", "ignore").splitlines():
        keyword, _, rest = line.strip().replace("\t", " ").partition(" ")
        for setting in (keyword.lower() == "config" and read_settings(rest)) or ():
            settings.note(setting)
    return settings


def read_division(builder: EventBuilder, text: str, name: str) -> None:
    """Read a `.t` file, or several that are joined by #division lines as NASPA takes them."""
    _read_parts(builder, _parts(builder.source, text, name))


def read_divisions(builder: EventBuilder, files: Iterable[tuple[str, bytes, str]]) -> None:
    """Read several `.t` files, each given as its name, its content and its division's name."""
    parts: list[_DivisionText] = []
    for source, content, name in files:
        builder.source = source
        with error_source(source):
            text = builder.decode(content, "a division file", WESTERN)
            parts += _parts(source, text, name)
            _check_size(parts)
    _read_parts(builder, parts)


def read_config(builder: EventBuilder, text: str, beside: FindFile) -> None:
    """Read a `config.tsh` or an archive, with divisions that are embedded or found by `beside`."""
    commands, embedded = _split(text)
    settings = TshSettings(builder)
    declared = _read_commands(builder, commands, settings)
    if not declared:
        raise MalformedError("it declares no division, as in: division A a.t")
    check_size(len(declared), 0)
    settings.apply_to_event()
    config, parts = builder.source, list[_DivisionText]()
    for name, file, number in declared:
        if (lines := embedded.pop(file.lower(), None)) is not None:
            parts.append(_DivisionText(name, config, t_file.player_lines(lines)))
            continue
        with error_source(config, number):
            found = beside(file)
        if found is None:
            builder.warn(f"division {name} is left out, as {quoted(file)} is missing", number)
            continue
        builder.source = found[0]
        with error_source(builder.source):
            whole = builder.decode(found[1], "a division file", *settings.division_encoding())
            parts.append(_part(name, builder.source, whole, numbered_lines(whole)))
            _check_size(parts)
        builder.source = config
    if not parts:
        files = join_names([quoted(file) for _, file, _ in declared])
        cause = f"the division file{'s' if len(declared) > 1 else ''} {files} must come with it"
        raise NotFoundError(cause, line=declared[0][2])
    _read_parts(builder, parts, has_scores=settings.has_scores())
    for division in builder.event.all_divisions():
        settings.apply_to_division(division)
    settings.apply_to_schedules()
    for file, lines in embedded.items():
        builder.warn(f"{quoted(file)} belongs to no division", lines[0][0] if lines else None)


def _read_commands(
    builder: EventBuilder, commands: NumberedLines, settings: TshSettings
) -> list[tuple[str, str, int]]:
    """Store a `config.tsh`'s settings, and return each division's name, file and line number."""
    declared = []
    for number, line in commands:
        with error_source(builder.source, number):
            keyword, *words = line.split()
            match keyword.lower():
                case "division" if len(words) == 2:
                    declared.append((words[0], words[1], number))
                case "division":
                    raise MalformedError("a division line has a name and a file")
                case "config" if (found := read_settings(line[len(keyword) :])) is not None:
                    for setting in found:
                        settings.note(setting, number)
                case "autopair":
                    settings.note_autopair(words, number)
                case "classes":
                    settings.note_classes(words)
                case "prize":
                    settings.note_prize(words, number)
                case "encoding":
                    pass  # this line was used when the file was decoded
                case "config":
                    cause = f"{quoted(safe_to_show(line))} is not a plain value, and was left out"
                    builder.warn(cause, number)
                case _:
                    cause = f"{quoted(safe_to_show(line))} was left out: nothing in a file is run"
                    builder.warn(cause, number, "lines that were left out")
    return declared


def _parts(source: str | None, text: str, name: str) -> list[_DivisionText]:
    found: list[tuple[str, NumberedLines]] = [(name, [])]
    for number, line in numbered_lines(text):
        if opened := _OPENS_DIVISION.fullmatch(line):
            found.append((opened[1], []))
        else:
            found[-1][1].append((number, line))
    found = found if t_file.player_lines(found[0][1]) else found[1:]
    check_size(len(found), 0)
    return [_part(title, source, text, lines) for title, lines in found]


def _part(name: str, source: str | None, text: str, lines: NumberedLines) -> _DivisionText:
    lines = t_file.player_lines(lines)
    return _DivisionText(name, source, lines, bool(lines) and lines[-1][0] == text.count("\n") + 1)


def _check_size(parts: list[_DivisionText], rounds: int = 0) -> None:
    check_size(len(parts), sum(len(part.lines) for part in parts), rounds)


def _read_parts(
    builder: EventBuilder, parts: list[_DivisionText], *, has_scores: bool = True
) -> None:
    outer = builder.source
    _check_size(parts)
    for part in parts:
        with error_source(part.source):
            _check_size(parts, t_file.count_rounds(part.lines))
    for part in parts:
        builder.source = part.source
        with error_source(part.source):
            division = builder.add_division(part.name)
            try:
                cards = t_file.read_players(builder, part.lines)
                if part.may_be_cut:
                    t_file.warn_if_cut_short(builder, cards)
                add_tsh_players(builder, division, cards, has_scores=has_scores)
            except MalformedError as error:
                if part.may_be_cut:
                    error.add_hint("The last line has no end, so the file may be cut short")
                raise
    builder.source = outer


def _split(text: str) -> tuple[NumberedLines, dict[str, NumberedLines]]:
    """Split a config or archive into its commands and the lines of each file embedded in it."""
    commands: NumberedLines = []
    embedded: dict[str, NumberedLines] = {}
    inside, opened_at = None, 0
    for number, padded in numbered_lines(text):
        line = padded.lstrip()
        if marker := _MARKER.fullmatch(line):
            name = marker[2].lower()
            if inside != (name if marker[1].lower() == "end" else None):
                raise MalformedError("this marker does not match the one before", line=number)
            inside, opened_at = (None if inside else name), number
            embedded.setdefault(name, [])
        elif inside:
            embedded[inside].append((number, line))
        elif not line.startswith("#"):
            commands.append((number, line))
    if inside:
        raise MalformedError(f"{quoted(inside)} has no end. Is the file cut short?", line=opened_at)
    return commands, embedded
