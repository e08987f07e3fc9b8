"""Tells which games of a sheet the club has already, though they may have been changed since."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tilewright.club.book import Book
from tilewright.club.files.games import Line
from tilewright.club.files.history import History
from tilewright.names import are_alike, name_key
from tilewright.sheets.table_file import TableFile
from tilewright.wording import counted

_Side = tuple[int, int]  # a person and their score
_Key = tuple[str, _Side, _Side]  # a date, and the two sides in order


class _People:
    """Numbers people by their member's id, or below zero if the club does not know their name."""

    def __init__(self, book: Book) -> None:
        self._ids = {key: book.who(id) for key, id in book.spellings.items()}
        self.names = {id: book.name(id) for id in self._ids.values()}

    def id_of(self, name: str) -> int:
        id = self._ids.setdefault(name_key(name), -len(self._ids) - 1)
        self.names.setdefault(id, name)
        return id


def new_games(book: Book, history: History) -> tuple[list[Line], int]:
    """Return the games that the club lacks, and count those that it has.

    A game is new if the sheet has it more often than the club does, corrected or not.
    """
    file, people, who = history.file, _People(book), {id: book.who(id) for id in book.members}
    had, standing, first_entered = Counter[_Key](), list[_Key](), dict[_Key, _Key]()
    for old in book.results.values():
        if old.scores and old.state != "void":
            date, one, other, *scores = old.original or (old.date, *old.players, *old.scores)
            now = _key(old.date, who[old.players[0]], who[old.players[1]], *old.scores)
            first_entered[now] = _key(date, who[one], who[other], *scores)
            had.update({now, first_entered[now]})
            standing += [now] if old.stands else []
    new, known = list[tuple[Line, _Key]](), 0
    for line in history.games:
        one, other = people.id_of(line.names[0]), people.id_of(line.names[1])
        if one == other:
            file.fault(line.place, f"{' and '.join(line.names)} are one member")
        elif had.get(key := _key(line.date, one, other, *line.scores), 0) > 0:
            had[key] -= 1
            known += 1
        else:
            new.append((line, key))
    lacking = +had  # the club's games that the sheet does not have as they are
    for now, first in first_entered.items():
        if now != first and not (lacking[now] and lacking[first]):
            del lacking[now], lacking[first]
    if lacking:
        renamed: dict[str, str] = {}
        kept = list(_without_renamed(file, new, lacking, people, known > 0, renamed))
        known, new = (
            known + len(new) - len(kept),
            _under_known_names(history, kept, renamed, people),
        )
    file.warning_list.extend(_repeated_nights(new, standing, lacking), "nights that are alike")
    return [line for line, _ in new], known


def _key(date: str, one: int, other: int, score: int, against: int) -> _Key:
    sides = (one, score), (other, against)
    return (date, *sides) if one < other else (date, sides[1], sides[0])


def _without_renamed(
    file: TableFile,
    new: Sequence[tuple[Line, _Key]],
    lacking: Counter[_Key],
    people: _People,
    was_imported: bool,
    renamed: dict[str, str],
) -> Iterator[tuple[Line, _Key]]:
    """Leave out games that the club has under another name, and warn of others that are close.

    A wholly different name is a correction only if the sheet `was_imported` before, as other games
    show. Each name that differs is put into `renamed`, with the club's own for it.
    """
    nights = {key[0] for _, key in new}
    by_scores, by_players = (
        defaultdict[object, list[_Key]](list),
        defaultdict[object, list[_Key]](list),
    )
    for old in (key for key in lacking if key[0] in nights):
        by_scores[old[0], frozenset((old[1][1], old[2][1]))].append(old)
        by_players[old[0], old[1][0], old[2][0]].append(old)
    for line, key in new:
        date, *sides = key
        alike = (x for x in by_scores.get((date, frozenset(line.scores)), ()) if lacking[x] > 0)
        changes = [(old, _changed_names(people, sides, old[1:])) for old in list(alike)[:20]]
        for old, names in changes:
            is_spelling = all(are_alike(now, was) and people.id_of(now) < 0 for now, was in names)
            if is_spelling or (len(names) == 1 and was_imported):
                lacking[old] -= 1
                renamed.update(names)
                was = " and ".join(f"{before} for {now}" for now, before in names)
                text = f"the club has this game already, with {was}, so it is not added again"
                file.warn(line.place, text, "games that the club has under other names")
                break
        else:
            same_players = by_players.get((date, sides[0][0], sides[1][0]), ())
            differs = "name" if any(len(names) == 1 for _, names in changes) else ""
            scores = ({old[1][1], old[2][1]} for old in same_players)
            differs = "score or two" if any(x & set(line.scores) for x in scores) else differs
            if differs:
                text = (
                    f"the club has a game on that night that differs from this in one {differs}. "
                    "If it is this one, correct it there, or both will count"
                )
                file.warn(line.place, text, "games that are like one that the club has")
            yield line, key


def _under_known_names(
    history: History, new: list[tuple[Line, _Key]], renamed: dict[str, str], people: _People
) -> list[tuple[Line, _Key]]:
    """Give a member their new games too, if the sheet now has only a new name for them."""
    present = {people.id_of(name) for line in history.games if renamed for name in line.names}
    own = {
        name_key(now): was
        for now, was in renamed.items()
        if people.id_of(now) < 0 and people.id_of(was) not in present
    }
    for now in (name for name in renamed if name_key(name) in own):
        text = f"{now} is taken for {renamed[now]} in every game. Rename them under Members"
        history.file.warning_list.add(text, "members with other names")
    return [
        (
            line._replace(names=tuple(own.get(name_key(x), x) for x in line.names))
            if own
            else line,
            key,
        )
        for line, key in new
    ]


def _changed_names(
    people: _People, new: Sequence[_Side], old: Sequence[_Side]
) -> list[tuple[str, str]]:
    """Return each name in a game that differs from the one that has its score in the other."""
    ways = (zip(new, order, strict=True) for order in (old, old[::-1]))
    changes = (
        [(people.names[x], people.names[y]) for (x, _), (y, _) in pairs if x != y]
        for pairs in map(list, ways)
        if all(one[1] == other[1] for one, other in pairs)
    )
    return min(changes, key=len)


def _repeated_nights(
    new: Sequence[tuple[Line, _Key]], standing: Sequence[_Key], lacking: Counter[_Key]
) -> Iterator[str]:
    """Warn of games that match another night's, as they would if a date had been mended."""
    first: dict[object, tuple[str, bool]] = {}
    for key in standing:
        if lacking[key] > 0 or key[1:] not in first:
            first[key[1:]] = key[0], lacking[key] > 0
    lines = defaultdict[tuple[str, str, bool], list[Line]](list)
    for line, key in new:
        other, is_lacking = first.setdefault(key[1:], (line.date, False))
        if other != line.date and not line.deleted:
            lines[line.date, other, is_lacking].append(line)
    for (date, other, is_lacking), own in lines.items():
        if is_lacking or len(own) > 1:  # over the years, one game alike is only chance
            cure = "undo the earlier import or delete it there" if is_lacking else "take one out"
            yield (
                f"{own[0].place}: {date} has {counted(len(own), 'game')} with the same players and "
                f"scores as on {other}. If they are one night, {cure}, or both will count"
            )
