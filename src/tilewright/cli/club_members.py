"""`club members`, `club merge` and `club split`: who is who in a club."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.cli.club_options import Name, find_club, open_clubs
from tilewright.errors import InputError, quoted

if TYPE_CHECKING:
    from tilewright.club.models import MemberFact
    from tilewright.site.clubs.roster import MemberDifference

Member = Annotated[str, Argument(metavar="NAME")]


def members(name: Name, json: options.Json = False) -> None:
    """List a club's members, and the names that may be one person's.

    \b
    Example:
      tilewright club members "Mill Lane"
    """
    from tilewright.club.merging import find_similar_members

    with open_clubs() as (_, books):
        club = books.get(find_club(books, name))
    book = club.book
    alike = [[book.name(id) for id in pair] for pair in find_similar_members(club.ledger)]
    people = sorted(book.people.values(), key=lambda one: one.name.casefold())
    merged = {x.id: [one.name for one in book.groups[x.id] if one.id != x.id] for x in people}
    if json:
        listed = [
            {"name": x.name, "division": x.division, "rating": x.rating, "merged": merged[x.id]}
            for x in people
        ]
        output.print_json({"members": listed, "alike": alike})
        return
    output.print_table(
        ("Name", "Division", ">Starting rating", "Merged with"),
        ((x.name, x.division, x.rating or "", "; ".join(merged[x.id])) for x in people),
    )
    if alike:
        output.say_apart("These may be one person. Answer with `club merge` or `club split`.")
        for pair in alike:
            output.say(f"  {' and '.join(pair)}")


def merge(
    name: Name,
    member: Member,
    into: Annotated[str, Argument(metavar="INTO", help="The member whose name is kept.")],
    keep: Annotated[
        list[str] | None,
        Option(metavar="FACT=VALUE", help="Where the two differ, such as rating=1950."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Make two members one person, with the facts of both. It asks where they differ.

    \b
    Example:
      tilewright club merge "Mill Lane" "Jon Smith" "Jonathan Smith" --keep division=A
    """
    from tilewright.club import merging
    from tilewright.club.members import find_member
    from tilewright.site.clubs.roster import list_differences

    with open_clubs() as (database, books):
        book = books.get(id := find_club(books, name)).book
        one, other = find_member(book, member), find_member(book, into)
        names = book.name(one), book.name(other)
        chosen = _choices(list_differences(database, book, one, other), keep or [], names)
        books.change(id, lambda club: merging.merge(club.book, one, other, chosen))
    if json:
        output.print_json({"member": names[0], "into": names[1]})
    else:
        output.say(f"{names[0]} now counts as {names[1]}. `club split` undoes that.")


def split(
    name: Name,
    member: Member,
    other: Annotated[str | None, Argument(metavar="[OTHER]")] = None,
    json: options.Json = False,
) -> None:
    """Undo the merge of a member; or with two names, remember that they are two people.

    \b
    Examples:
      tilewright club split "Mill Lane" "Jon Smith"
      tilewright club split "Mill Lane" "Jon Marsh" "Jan Marsh"
    """
    from tilewright.club import merging
    from tilewright.club.members import find_member

    with open_clubs() as (_, books):
        book = books.get(id := find_club(books, name)).book
        one = find_member(book, member)
        two = book.who(one) if other is None else find_member(book, other)
        if other is None or (one != two and book.who(one) == book.who(two)):
            merged = two if other and one in book.chain(two) else one
            books.change(id, lambda club: merging.unmerge(club.book, merged))
        if other is not None:
            books.change(id, lambda club: merging.keep_apart(club.book, one, two))
    names = [book.members[one].name, book.members[two].name]
    if json:
        output.print_json({"people": names})
    else:
        output.say(f"{' and '.join(names)} are two people.")


def _choices(
    differing: list["MemberDifference"], keep: list[str], names: tuple[str, str]
) -> dict["MemberFact", Literal["member", "into"]]:
    given = {fact.strip().lower(): x.strip() for fact, _, x in (one.partition("=") for one in keep)}
    if unknown := sorted(given.keys() - {one.fact for one in differing}):
        raise InputError(f"{' and '.join(names)} do not differ in {quoted(unknown[0])}")
    chosen: dict[MemberFact, Literal["member", "into"]] = {}
    for one in differing:
        told = f"{one.title}: {one.member} for {names[0]}, and {one.into} for {names[1]}"
        value = given.get(one.fact)
        if value is None and sys.stdin.isatty():
            output.say(f"{told}.")
            value = input("Which is right? ").strip()
        if value not in (one.member, one.into):
            alike = [x for x in (one.member, one.into) if x.casefold() == (value or "").casefold()]
            if len(alike) != 1:
                advice = f"--keep {one.fact}={one.member} or --keep {one.fact}={one.into}"
                raise InputError(f"nothing was merged. {told}. Choose with {advice}")
            [value] = alike
        chosen[one.fact] = "member" if value == one.member else "into"
    return chosen
