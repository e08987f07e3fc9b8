"""Imports an event from a file of any format, which is detected from the content."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tilewright.errors import AmbiguousError, MalformedError, error_source, quoted
from tilewright.files.code_pages import USUAL, WESTERN
from tilewright.files.disk import MEGABYTE, read_bytes
from tilewright.files.zips import read_zip
from tilewright.sheets.limits import player_limit_check
from tilewright.sheets.options import ReadOptions
from tilewright.sheets.reader import detect_other_format, parse_text_sheet
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.sheets.workbooks import is_workbook, read_workbook
from tilewright.tournament import action_log
from tilewright.tournament.event import Action, Event
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.tou import tou_reader
from tilewright.tournament.files.tsh import scoreboard, tsh_reader
from tilewright.tournament.files.tsh.settings import TshSettings
from tilewright.tournament.files.tsh.t_file import looks_like_t
from tilewright.tournament.validation import MAX_PLAYERS
from tilewright.wording import join_names

MAX_IMPORT_BYTES = 32 * MEGABYTE
_IN_A_ZIP = re.compile(r"(^|/)[^./][^/]{0,200}\.(tsh|t|tou)$", re.IGNORECASE)
_GAME_RECORD = re.compile(r"^(#player[12] \S|>\S++: .*[-+]\d)", re.MULTILINE)
_HEAD = 20_000  # how much of a file is searched to detect its format


@dataclass(frozen=True)
class ImportedEvent:
    event: Event
    actions: list[Action]
    warnings: list[str] = field(default_factory=list)
    scored: dict[int, int] = field(default_factory=dict)  # each division's last round with a score
    layout: list[str] = field(default_factory=list)  # how a spreadsheet was read


def read_event(path: Path, options: ReadOptions | None = None) -> ImportedEvent:
    """Import an event from a file on disk, or from the folder of a tsh event."""

    def beside(name: str) -> tuple[str, bytes] | None:
        parts = PurePosixPath(name.replace("\\", "/"))
        if parts.is_absolute() or ".." in parts.parts or ":" in name:
            raise MalformedError(f"the division file {quoted(name)} is outside the event's folder")
        # Windows and macOS ignore case, and so do the files that are written there.
        wanted = _renamed_like(path.name, name)
        near = (x for name in wanted for x in path.parent.iterdir() if x.name.lower() == name)
        file = path.parent / parts if (path.parent / parts).is_file() else next(near, None)
        if file is None or not file.is_file():
            return None
        return str(file), read_bytes(file, MAX_IMPORT_BYTES, "a division file")

    if path.is_dir() and (path / "config.tsh").is_file():
        path = path / "config.tsh"
    limit = action_log.MAX_LOG_BYTES if is_log_file(path) else MAX_IMPORT_BYTES
    content = read_bytes(path, limit, "an event")
    settings = _settings_beside(path) if path.suffix.lower() == ".t" else None
    imported = _read(EventBuilder(options=options), str(path), content, beside, settings)
    if settings and (rules := settings.unusual_rules()):
        imported.warnings.append(
            f"the config.tsh beside it sets {join_names(rules)}, so standings or ratings from this "
            "file alone may be wrong. Read that file instead"
        )
    return imported


def read_files(files: Mapping[str, bytes], builder: EventBuilder | None = None) -> ImportedEvent:
    """Import uploaded files: one file, `config.tsh` with its divisions, or several `.t` files.

    A caller that passes a `builder` can see in it how much of a refused spreadsheet was understood.
    """
    builder = builder or EventBuilder()
    plain = {_base(name).lower(): name for name in files}
    main = [name for name in files if name.lower().endswith(".tsh")] or list(files)

    def beside(name: str) -> tuple[str, bytes] | None:
        found = [plain[x] for x in _renamed_like(_base(main[0]), _base(name)) if x in plain]
        return (found[0], files[found[0]]) if found else None

    if len(main) == 1 or "config.tsh" in plain:
        name = plain.get("config.tsh", main[0])
        return _read(builder, name, files[name], beside)
    if not main or not all(name.lower().endswith(".t") for name in main):
        raise AmbiguousError(
            f"these are not one event: {join_names(main) or 'no files'}. Choose one file, or "
            "config.tsh with its .t files"
        )
    parts = ((name, files[name], _stem(name).upper()[:40]) for name in sorted(main))
    tsh_reader.read_divisions(builder, parts)
    return _finish(builder, join_names(main))


def _read(
    builder: EventBuilder,
    name: str,
    content: bytes,
    beside: tsh_reader.FindFile,
    settings: TshSettings | None = None,
) -> ImportedEvent:
    """Detect a file's format, and pass the file to that format's reader."""
    with error_source(name):
        if action_log.is_log(content):
            return ImportedEvent(*action_log.read_log(content))
        if content.startswith(b"PK\x03\x04") and not is_workbook(content):
            return read_files(_unzipped(content), builder)
        if len(_stem(name)) > 3 and _stem(name) != "config":
            builder.set_name(_stem(name))
        builder.source = name
        ending = PurePosixPath(name).suffix.lower()
        text = "" if is_workbook(content) else _text_of(builder, content, ending, settings)
        if scoreboard.OPENING.match(text):
            scoreboard.read_scoreboard(builder, text)
        elif tou_reader.OPENING.match(text) or (ending == ".tou" and text.lstrip().startswith("*")):
            tou_reader.read_tou(builder, text)
        elif ending not in (".csv", ".tsv") and tsh_reader.looks_like_config(text):
            tsh_reader.read_config(builder, text, beside)
        elif text and (ending == ".t" or (ending not in (".csv", ".tsv") and looks_like_t(text))):
            division = _stem(name).upper() if len(_stem(name)) in (1, 2) else "A"
            tsh_reader.read_division(builder, text, division)
        elif ending == ".tou":
            raise MalformedError("a .TOU file starts with *M, its date and its name", line=1)
        else:
            _read_table(builder, text, content)
        return _finish(builder, _base(name))


def _text_of(
    builder: EventBuilder, content: bytes, ending: str, settings: TshSettings | None
) -> str:
    """Decode an imported file. tsh and .TOU files default to Unicode or a Western code page."""
    if settings:
        return builder.decode(content, "an event", *settings.division_encoding())
    head = content[:_HEAD].decode("ascii", "replace")
    is_western = (
        ending in (".t", ".tou")
        or tou_reader.OPENING.match(head)
        or tsh_reader.looks_like_config(head)
        or (ending not in (".csv", ".tsv") and looks_like_t(head))
    )
    pages = WESTERN if is_western else USUAL
    return builder.decode(content, "an event", pages, tsh_reader.declared_encoding(content))


def _read_table(builder: EventBuilder, text: str, content: bytes) -> None:
    from tilewright.tournament.files.spreadsheets import sheet_reader  # slow to import

    is_game = _GAME_RECORD.search(text[:_HEAD])
    if kind := "a game record (GCG)" if is_game else detect_other_format(text):
        raise MalformedError(
            f"this is {kind}, but not an event that can be read. An event can be a .t, config.tsh, "
            ".TOU or tourney.js file, a spreadsheet, or an event file of Tilewright's"
        )
    guard = None if builder.options.tabs else player_limit_check(MAX_PLAYERS)
    is_book = is_workbook(content)
    sheets = read_workbook(content, guard) if is_book else [parse_text_sheet(text, guard)]
    builder.table = Spreadsheet(sheets, builder.options)
    sheet_reader.read_spreadsheet(builder, builder.table)


def _finish(builder: EventBuilder, name: str) -> ImportedEvent:
    if not builder.event.players:
        raise MalformedError("there are no players in this")
    builder.number_namesakes()
    action = builder.draft.finish(f"Imported {name}"[:200])
    layout = builder.table.summary() if builder.table else []
    return ImportedEvent(builder.event, [action], builder.warnings, builder.scored, layout)


def _unzipped(content: bytes) -> dict[str, bytes]:
    files = dict(read_zip(content, MAX_IMPORT_BYTES, _IN_A_ZIP.search))
    # tsh keeps earlier versions of each file in a folder below.
    top = min((name.count("/") for name in files), default=0)
    files = {name: part for name, part in files.items() if name.count("/") == top}
    if not files or any(content.startswith(b"PK") for content in files.values()):
        raise MalformedError("this ZIP file holds no config.tsh, .t or .TOU file")
    return files


def is_log_file(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return action_log.is_log(file.read(100))
    except OSError:
        return False


def _settings_beside(path: Path) -> TshSettings | None:
    config = path.with_name("config.tsh")
    content = read_bytes(config, MAX_IMPORT_BYTES, "a tsh event") if config.is_file() else b""
    is_its_own = path.name.encode(errors="replace") in content
    return tsh_reader.settings_in(content) if is_its_own else None


def _renamed_like(config: str, name: str) -> list[str]:
    """Return a division file's possible names: `a.t`, or `spring-a.t` for `spring-config`."""
    before, _, after = _stem(config).lower().partition("config")
    return [name.lower(), f"{before}{_stem(name)}{after}.t".lower()]


def _base(name: str) -> str:
    return re.split(r"[/\\]", name)[-1]


def _stem(name: str) -> str:
    return _base(name).rpartition(".")[0] or _base(name)
