"""Undoes an import, but for whatever another import or a person has since relied on."""

from collections.abc import Iterator, Sequence

from tilewright.club import merging
from tilewright.club.book import Book, Change, Import, Member, Night, Result
from tilewright.club.files.corrections import reverted
from tilewright.club.members import in_records
from tilewright.errors import InputError


def undo(book: Book, batch: int) -> Change:
    others = dict(book.standing_imports)
    if not (undone := others.pop(batch, None)):
        raise InputError("there is no such import to undo")
    change = Change(
        results=_games(book, undone, others),
        nights=list(_nights(book, undone, others)),
        imports=[Import(batch, undone=True)],
    )
    rows = _without_facts(book, undone, list(others.values()), change)
    after = book.after(change)
    rows |= {one.id: one._replace(void=True) for one in _unneeded(after, others)}
    change.members = list(rows.values())
    return change


def _games(book: Book, undone: Import, others: dict[int, Import]) -> list[Result]:
    """A game becomes what the latest import that still has it made it, or else it goes."""
    changed = dict[int, Result]()
    for game in book.results.values():
        if game.state != "void" and undone.has(game):
            if source := next((one.batch for one in others.values() if one.has(game)), 0):
                changed[game.id] = reverted(book, game, source)
            elif game.batch and not game.is_edited:
                changed[game.id] = game._replace(state="void", double_of=0)
    gone = {id for id, game in changed.items() if game.state == "void"}
    games = (changed.get(id, game) for id, game in book.results.items())
    orphans = merging.restored(book, [game for game in games if game.double_of in gone])
    changed |= {game.id: game for game in orphans}
    return [game for id, game in changed.items() if game != book.results[id]]


def _nights(book: Book, undone: Import, others: dict[int, Import]) -> Iterator[Night]:
    held = {visit for one in others.values() for visit in one.attendance}
    for night in book.nights.values():
        kept = tuple(
            visit
            for visit in night.visits
            if not visit.batch or visit.batch in others or (night.date, visit.member) in held
        )
        if kept != night.visits:
            yield night._replace(visits=kept)


def _without_facts(
    book: Book, undone: Import, others: Sequence[Import], change: Change
) -> dict[int, Member]:
    """Take back the facts that an import filled in, or pass them to another that lists them."""
    rows, heirs = dict[int, Member](), {one.batch: one for one in others}
    listers = {(id, fact): (one.batch, x) for one in others for id, fact, x in one.listed}
    for id, fact, value in undone.filled:
        row = rows.get(id, book.members[id])
        if getattr(row, fact) == value and fact not in row.prevails:  # else a person chose it
            heir, value = listers.get((id, fact), (0, Member._field_defaults[fact]))
            rows[id] = row._replace(**{fact: value})  # type: ignore[arg-type]
            if heir:
                heirs[heir] = heirs[heir]._replace(filled=(*heirs[heir].filled, (id, fact, value)))
    change.imports += (new for old, new in zip(others, heirs.values(), strict=True) if new != old)
    return rows


def _unneeded(book: Book, others: dict[int, Import]) -> list[Member]:
    """Return the members whom undone imports brought, and whom nothing else names."""
    members = [one for one in book.members.values() if not one.void]
    needed = in_records(book).union(*(one.members for one in others.values()))
    for one in members:
        if not one.batch or one.batch in others or one.account or one.claimant:
            needed.update([one.id, *one.apart])
    needed = {id for member in needed for id in book.chain(member)}
    return [one for one in members if one.id not in needed]
