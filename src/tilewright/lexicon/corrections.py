"""Words added to a list and deleted from it: the published corrections, and a club's own."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tilewright.errors import AmbiguousError, MalformedError, error_source, quoted, unknown_name
from tilewright.files.disk import FilePath, read_bytes
from tilewright.files.text import tidy
from tilewright.lexicon.correction_parser import parse_changes
from tilewright.lexicon.typed_words import split_words
from tilewright.names import name_key
from tilewright.sheets.reader import read_sheets
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.tiles.catalogue import is_file_name


@dataclass(frozen=True)
class Correction:
    name: str
    since: str = ""  # an ISO date, or its year or month alone; empty if it was always in force
    add: tuple[str, ...] = ()
    delete: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.name}, from {self.since}" if self.since else self.name

    def note_on(self, word: str) -> str | None:
        verb = "Added" if word in self.add else "Deleted" if word in self.delete else None
        return verb and f"{verb} by {self.title}."


@cache
def published_corrections() -> tuple[Correction, ...]:
    """Return the corrections that the Scrabble FAQ records, oldest first."""
    path = Path(__file__).parent / "data" / "word-changes.tsv"
    return read_corrections(path.read_bytes(), "", "utf-8")


def get_published_correction(name: str) -> Correction:
    """Find a published correction by its name, or by an unambiguous start of its name."""
    wanted, published = name_key(name), published_corrections()
    found = [item for item in published if wanted and name_key(item.name).startswith(wanted)]
    if len(found) > 1:
        raise AmbiguousError(f"{quoted(name)} could be {found[0].name} or {found[1].name}")
    if not found:
        names = [item.name for item in published]
        raise unknown_name("correction", name, names, f"There are: {'; '.join(names)}.")
    return found[0]


def load_corrections(name: FilePath, encoding: str | None = None) -> tuple[Correction, ...]:
    """Return the published correction with this name, or the corrections in this file."""
    if not is_file_name(name):
        return (get_published_correction(str(name)),)
    with error_source(str(name)):
        content = read_bytes(name, MAX_SHEET_BYTES, "a list of corrections")
        return read_corrections(content, Path(name).stem, encoding)


def read_corrections(
    content: bytes, name: str, encoding: str | None = None, notices: list[str] | None = None
) -> tuple[Correction, ...]:
    """Read a file of corrections. Those that share a name are sorted by date."""
    gathered: dict[str, dict[str, tuple[list[str], list[str]]]] = {}
    for sheet in (item for item in read_sheets(content, encoding, notices) if not item.hidden):
        for own_name, since, adds, words in parse_changes(sheet):
            dated = gathered.setdefault(tidy(own_name or name)[:100], {})
            dated.setdefault(since, ([], []))[not adds].extend(split_words(words))
    found = tuple(
        Correction(title, since, tuple(added), tuple(deleted))
        for title, dated in gathered.items()
        for since, (added, deleted) in sorted(dated.items())
        if added or deleted
    )
    if not found:
        raise MalformedError("it adds and deletes nothing. Write +WORD or -WORD on each line")
    return found
