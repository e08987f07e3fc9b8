"""Builds an event piece by piece for the readers of files, and collects their warnings."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from tilewright.errors import InputError
from tilewright.files.code_pages import CodePages
from tilewright.files.documents import check_range
from tilewright.files.text import DeclaredEncoding, decode_text, tidy
from tilewright.files.warning_list import WarningList
from tilewright.names import name_key
from tilewright.sheets.options import ReadOptions
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame, EventPlayer, EventSettings, Seeding
from tilewright.tournament.validation import MAX_DIVISIONS, MAX_PLAYERS, check_entity


class _GivenName(NamedTuple):
    """A player's name as the file gave it, and where."""

    id: int
    name: str
    source: str | None
    line: int | None


def namesake_warning(name: str, read_as: str) -> str:
    return f"there are two players called {name}, so this one is read as {read_as}"


class EventBuilder:
    """The event that is being imported, with the name of the file that is being read."""

    def __init__(self, options: ReadOptions | None = None) -> None:
        self.draft = Draft(Event())
        self.draft.add(EventSettings())
        self.source: str | None = None
        self.scored: dict[int, int] = {}  # by division, the last round with any score in the file
        self.options = options or ReadOptions()
        self.table: Spreadsheet | None = None  # if the file turns out to be a spreadsheet
        self.warning_list = WarningList()
        self._names: dict[str, int] = {}  # how many players have had each name
        self._given = defaultdict[str, list[_GivenName]](list)

    @property
    def event(self) -> Event:
        return self.draft.event

    @property
    def warnings(self) -> list[str]:
        of_table = self.table.warnings() if self.table else []
        return self.warning_list.lines() + of_table

    def warn(self, cause: str, line: int | None = None, topic: str = "") -> None:
        """Add a warning about the current file. Many warnings with one `topic` are summarised."""
        self.warning_list.add(str(InputError(cause, source=self.source, line=line)), topic)

    def decode(
        self,
        content: bytes,
        kind: str,
        code_pages: CodePages,
        declared: DeclaredEncoding | None = None,
    ) -> str:
        """Decode a file in the encoding that the user gave, or else the one that it declares."""
        notices: list[str] = []
        encoding = self.options.encoding or declared
        text = decode_text(content, kind, encoding, notices, code_pages=code_pages)
        for notice in notices:
            self.warn(notice)
        return text

    def set(self, **changes: object) -> None:
        check_entity(self.draft.change(self.event.settings, **changes))

    def set_name(self, name: str) -> None:
        """Name the event, unless the name is blank."""
        self.set(name=tidy(name)[:200].strip() or self.event.settings.name)

    def add_division(self, name: str) -> Division:
        division = Division(self.draft.new_id(), tidy(name))
        check_entity(division)
        check_range(len(self.event.divisions) + 1, 1, MAX_DIVISIONS, "the number of divisions")
        if any(name_key(x.name) == name_key(division.name) for x in self.event.divisions.values()):
            raise InputError(f"there are two divisions called {division.name}")
        return self.draft.add(division)

    def add_player(self, player: EventPlayer, line: int | None) -> EventPlayer:
        """Add a player with a new id. A repeated name gets a number, as in "Jo Smith (2)"."""
        if len(self.event.players) == MAX_PLAYERS:
            raise InputError(f"too many players: the limit is {MAX_PLAYERS:,}")
        name = given = tidy(player.name)
        while name_key(name) in self._names:
            self._names[name_key(given)] += 1
            name = f"{given} ({self._names[name_key(given)]})"
        self._names[name_key(name)] = 1
        player = replace(player, id=self.draft.new_id(), name=name)
        check_entity(player)
        self._given[name_key(given)].append(_GivenName(player.id, given, self.source, line))
        return self.draft.add(player)

    def number_namesakes(self) -> None:
        """Decide which of two players with one name is "Jo Smith", and which is "Jo Smith (2)".

        The highest rated keeps the plain name, with ties broken by division name. So the same two
        people get the same names from any file, whatever the order of its lines.
        """
        players, divisions = self.event.players, self.event.divisions

        def rank(given: _GivenName) -> tuple[int, str]:
            player = players[given.id]
            return -player.rating, name_key(divisions[player.division].name)

        for group in (group for group in self._given.values() if len(group) > 1):
            numbers = [players[given.id].name.removeprefix(given.name) for given in group]
            group.sort(key=rank)
            for (id, name, source, line), number in zip(group, numbers, strict=True):
                self.draft.change(players[id], name=name + number)
                if number:
                    cause = namesake_warning(name, name + number)
                    self.warning_list.add(str(InputError(cause, source=source, line=line)))

    def add_game(self, game: EventGame) -> None:
        check_entity(game)
        self.draft.add(game)

    def fix_numbers(self, division: Division, players: list[EventPlayer]) -> None:
        self.draft.add(Seeding(division.id, tuple(player.id for player in players)))
