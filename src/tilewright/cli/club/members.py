"""`club members`, `club merge` and `club split`: who is who in a club."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.cli.club.options import Name, find_club, open_clubs
from tilewright.errors import InputError, quoted
from tilewright.names import name_key

if TYPE_CHECKING:
    from tilewright.club.merging import MergeSide
    from tilewright.club.models import MemberFact
    from tilewright.site.clubs.schemas import MemberDifference

MemberName = Annotated[str, Argument(metavar="NAME")]


def members(name: Name, json: options.Json = False) -> None:
    """List a club's members, and the names that may belong to the same person.

    \b
    Example:
      tilewright club members "Mill Lane"
    """
    from tilewright.club.merging import find_similar_members

    with open_clubs() as (_, repository):
        club = repository.get(find_club(repository, name))
    state = club.state
    alike = [[state.name(id) for id in pair] for pair in find_similar_members(club.stats)]
    people = sorted(state.people.values(), key=lambda x: x.name.casefold())
    merged = {id: [x.name for x in group if x.id != id] for id, group in state.groups.items()}
    if json:
        listed = [
            {"name": x.name, "division": x.division, "rating": x.rating, "merged": merged[x.id]}
            for x in people
        ]
        output.print_json({"members": listed, "alike": alike})
        return
    rows = ((x.name, x.division, x.rating or "", "; ".join(merged[x.id])) for x in people)
    output.print_table(("Name", "Division", ">Starting rating", "Merged with"), rows)
    if alike:
        output.say_apart("These may be one person. Answer with `club merge` or `club split`.")
        for pair in alike:
            output.say(f"  {' and '.join(pair)}")


def merge(
    name: Name,
    member: MemberName,
    into: Annotated[str, Argument(metavar="INTO", help="The member whose name is kept.")],
    keep: Annotated[
        list[str] | None,
        Option(metavar="FACT=VALUE", help="Where the two differ, such as rating=1950."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Merge two members who are the same person. You are asked about any details that differ.

    \b
    Example:
      tilewright club merge "Mill Lane" "Jon Smith" "Jonathan Smith" --keep division=A
    """
    from tilewright.club import merging
    from tilewright.club.members import find_member
    from tilewright.site.clubs.roster import list_differences

    with open_clubs() as (database, repository):
        state = repository.get(id := find_club(repository, name)).state
        one, other = find_member(state, member), find_member(state, into)
        names = state.name(one), state.name(other)
        chosen = _ask_choices(list_differences(database, state, one, other), keep or [], names)
        repository.change(id, lambda club: merging.merge(club.state, one, other, chosen))
    text = f"{names[0]} now counts as {names[1]}. `club split` undoes that."
    output.print_result(json, {"member": names[0], "into": names[1]}, text)


def split(
    name: Name,
    member: MemberName,
    other: Annotated[str | None, Argument(metavar="[OTHER]")] = None,
    json: options.Json = False,
) -> None:
    """Undo a member's merge, or with two names, record that they are different people.

    \b
    Examples:
      tilewright club split "Mill Lane" "Jon Smith"
      tilewright club split "Mill Lane" "Jon Marsh" "Jan Marsh"
    """
    from tilewright.club import merging
    from tilewright.club.members import find_member

    with open_clubs() as (_, repository):
        state = repository.get(id := find_club(repository, name)).state
        one = find_member(state, member)
        two = state.person_id(one) if other is None else find_member(state, other)
        if other is None or (one != two and state.person_id(one) == state.person_id(two)):
            merged = two if other and one in state.merge_chain(two) else one
            repository.change(id, lambda club: merging.unmerge(club.state, merged))
        if other is not None:
            repository.change(id, lambda club: merging.keep_apart(club.state, one, two))
    names = [state.members[one].name, state.members[two].name]
    output.print_result(json, {"people": names}, f"{' and '.join(names)} are two people.")


def _ask_choices(
    differing: list["MemberDifference"], keep: list[str], names: tuple[str, str]
) -> dict["MemberFact", "MergeSide"]:
    given = {fact.strip().lower(): x.strip() for fact, _, x in (y.partition("=") for y in keep)}
    if unknown := sorted(given.keys() - {diff.fact for diff in differing}):
        raise InputError(f"{' and '.join(names)} do not differ in {quoted(unknown[0])}")
    chosen: dict[MemberFact, MergeSide] = {}
    for diff in differing:
        summary = f"{diff.title}: {diff.member} for {names[0]}, and {diff.into} for {names[1]}"
        value = given.get(diff.fact)
        if value is None and sys.stdin.isatty():
            output.say(f"{summary}.")
            value = input("Which is right? ").strip()
        if value not in (diff.member, diff.into):
            alike = [x for x in (diff.member, diff.into) if name_key(x) == name_key(value or "")]
            if len(alike) != 1:
                advice = f"--keep {diff.fact}={diff.member} or --keep {diff.fact}={diff.into}"
                raise InputError(f"nothing was merged. {summary}. Choose with {advice}")
            [value] = alike
        chosen[diff.fact] = "member" if value == diff.member else "into"
    return chosen
