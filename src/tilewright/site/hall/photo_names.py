"""Finds whose photograph each file is, from the file's name."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tilewright.names import NameIndex, is_same_person, strip_namesake_number
from tilewright.site.hall.schemas import PhotoMatch
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.wording import join_names

_ENDINGS = re.compile(r"(\.(jpe?g|jfif|png|webp|gif|hei[cf]|avif|svg|tiff?|bmp))+$", re.IGNORECASE)
_MAX_SURNAME_WORDS = 4


def match_files(event: Event, files: Sequence[str]) -> list[PhotoMatch]:
    """Match each file to a player, unless it could be several players' or they have several."""
    finder = _PlayerFinder(event)
    found = [finder.find(_ENDINGS.sub("", file).strip()) for file in files]
    files_of = defaultdict[int, list[str]](list)
    for file, players in zip(files, found, strict=True):
        if len(players) == 1:
            files_of[players[0]].append(file)

    def problem(players: list[int]) -> str:
        if not players:
            return "no player has this name, number or membership number"
        if len(players) > 1:
            return f"this could be {join_names([finder.labels[id] for id in players], joint='or')}"
        if len(rivals := files_of[players[0]]) > 1:
            return f"{finder.labels[players[0]]} has more than one file: {join_names(rivals)}"
        return ""

    return [
        PhotoMatch(file=file, player=None if why else players[0], problem=why)
        for file, players, why in zip(files, found, map(problem, found), strict=True)
    ]


class _PlayerFinder:
    def __init__(self, event: Event) -> None:
        self.labels: dict[int, str] = {}
        self._by_number = defaultdict[str, set[int]](set)
        self._index = NameIndex[tuple[int, str]]()
        for division in event.all_divisions():
            prefix = stage.number_prefix(event, division)
            for number, player in enumerate(event.field(division), 1):
                self.labels[player.id] = f"{player.name} ({prefix or '#'}{number})"
                for text in filter(None, (str(number), f"{prefix}{number}", player.membership)):
                    self._by_number[_number_key(text)].add(player.id)
                # "Jo Smith (2)" is also listed as "Jo Smith", so that name finds both namesakes.
                names = {player.name, strip_namesake_number(player.name), player.listed_name}
                for name in filter(None, names):
                    self._index.add((player.id, name), name)

    def find(self, stem: str) -> list[int]:
        """Return everyone whom a file's name, without its ending, could mean."""
        if not _number_key(stem):
            return []
        found = set(self._by_number.get(_number_key(stem), ()))
        for reading in _readings(stem):
            alike = self._index.alike(reading)
            found.update(id for id, name in alike if is_same_person(reading, name))
        return sorted(found)


def _number_key(text: str) -> str:
    """Return a key that is the same for "B3", "b-03" and "B 3"."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[\W_]", "", text.casefold()))


def _readings(stem: str) -> list[str]:
    """Return a name as it is written, and as tsh's `surname_given` with each length of surname."""
    words = stem.split("_")
    ends = range(1, min(len(words), _MAX_SURNAME_WORDS + 1))
    return [" ".join(words), *(" ".join(words[end:] + words[:end]) for end in ends)]
