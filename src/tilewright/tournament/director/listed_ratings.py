"""Fills in an event's ratings from a rating list."""

from collections import defaultdict
from collections.abc import Sequence

from tilewright.files.text import tidy
from tilewright.names import NameIndex, given_name_first, name_key
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Action, Event
from tilewright.tournament.files.roster import Listed
from tilewright.tournament.files.tou_lines import NAME_WIDTH
from tilewright.wording import counted, listed


def fill_in(event: Event, ratings: Sequence[Listed]) -> tuple[Action, list[str]]:
    """Take ratings and spellings from a list, finding each player by membership or name.

    The notes say who was not found, and who they might be.
    """
    names = NameIndex(enumerate(one.name for one in ratings))
    members = defaultdict[str, list[int]](list)
    for row, one in enumerate(ratings):
        if one.membership:
            members[name_key(one.membership)].append(row)
    draft, notes = Draft(event), list[str]()
    repeated = 0
    for player in event.players.values():
        rows = members.get(name_key(player.membership)) or _rows_named(names, player.name)
        found = [ratings[row] for row in rows]
        if len(found) == 1:
            [one] = found
            draft.change(
                player,
                rating=one.rating,
                career_games=player.career_games if one.games is None else one.games,
                membership=one.membership or player.membership,
                unmatched=False,
                listed_name=tidy(one.name)[:100].strip(),
            )
            continue
        draft.change(player, unmatched=True, listed_name="")
        if found:
            repeated += 1
            lines = listed([str(one.line) for one in found])
            notes.append(f"{player.name} could be any of lines {lines}. Give a membership number.")
        else:
            near = [ratings[row] for row in names.alike(player.name)]
            guess = f" Is it {near[0].name} ({near[0].rating})?" if near else ""
            notes.append(f"{player.name} is not on the list.{guess}")
    matched = counted(len(event.players) - len(notes), "player")
    missed = f"{len(notes) - repeated} not found"
    missed += f", and {repeated} on it more than once" if repeated else ""
    return draft.done(f"Filled in {matched} from a rating list; {missed}"), notes


def _rows_named(names: NameIndex[int], name: str) -> list[int]:
    """Find a name whole, or else cut short, as WESPA's list has long names."""
    orders = (given_name_first(name), tidy(name.replace(",", " ")))
    cut = (names.exact(one[:NAME_WIDTH]) for one in orders if len(one) > NAME_WIDTH)
    return names.match(name) or next(filter(None, cut), [])
