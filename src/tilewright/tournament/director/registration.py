"""Entering, editing and checking in players, and putting them into divisions and classes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from tilewright.errors import IllegalError, error_source
from tilewright.files.documents import check_range
from tilewright.names import NameIndex, name_key, person_key
from tilewright.tournament import stage
from tilewright.tournament.director import seating
from tilewright.tournament.director.attendance import apply_absence
from tilewright.tournament.draft import Draft, NeedsConfirmationError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_division
from tilewright.tournament.models import Absence, Division, EventPlayer
from tilewright.tournament.roster import RosterEntry
from tilewright.tournament.validation import MAX_PLAYERS, check_entity
from tilewright.wording import join_names, pluralize

_FIELD_NAMES = {"band": "class", "career_games": "career games", "board": "fixed board"}


def enter_players(
    event: Event,
    roster: Sequence[RosterEntry],
    division: Division | None = None,
    missed_spread: int | None = None,
    first_round: int | None = None,
    *,
    sure: bool = False,
) -> Action:
    """Add players to the event. Late arrivals are marked absent for the rounds already played."""
    check_range(len(event.players) + len(roster), 1, MAX_PLAYERS, "the number of players")
    draft, spread = Draft(event), -event.settings.forfeit_spread
    spread = spread if missed_spread is None else missed_spread
    divisions = {name_key(division.name): division for division in event.all_divisions()}
    taken = {person_key(player.name): player.name for player in event.players.values()}
    starts = {x.id: first_round or stage.last_played(event, x) + 1 for x in event.all_divisions()}
    paired = {x.id: stage.next_to_pair(event, x) for x in event.all_divisions()}
    teams = _team_spellings(event)
    usual = division or event.all_divisions()[0]
    if not event.players and len(divisions) == 1 and all(entry.division for entry in roster):
        usual = draft.change(usual, name=min((entry.division for entry in roster), key=name_key))
        divisions = {name_key(usual.name): usual}
    for name in sorted({entry.division for entry in roster if entry.division}, key=name_key):
        if name_key(name) not in divisions:
            made = Division(draft.new_id(), name, usual.schedule)
            divisions[name_key(name)] = draft.add(made)
    for entry in roster:
        with error_source(line=entry.line):
            if name_key(entry.name) == "bye":
                raise IllegalError("Bye is not a player. Leave it out: byes are automatic")
            if (key := person_key(entry.name)) in taken:
                raise IllegalError(
                    f"{taken[key]} is in the event already. If this is someone else, "
                    "add an initial or a town to the name"
                )
            taken[key] = entry.name
            home = divisions[name_key(entry.division)] if entry.division else usual
            start = starts.get(home.id, 1)
            absences = (Absence(1, start, spread),) if start > 1 else ()
            team = teams.setdefault(name_key(entry.team), entry.team)
            player = replace(entry.player(draft.new_id(), home.id), absences=absences, team=team)
            check_entity(player)
        draft.add(player)
        for round in range(1, min(start, paired.get(home.id, 1))):
            if not stage.is_final(home, round):
                draft.add(seating.missed_round(player, round))
    if not sure:
        _check_not_entered(event, roster)
    late = f", to play from round {start}. Each round before counts {spread:+}" if start > 1 else ""
    return draft.finish(f"Entered {join_names([entry.name for entry in roster], 2)}{late}")


def _check_not_entered(event: Event, roster: Sequence[RosterEntry]) -> None:
    """Ask for confirmation if anyone seems to be in the event under another spelling."""
    entered = NameIndex((player, player.name) for player in event.players.values())
    twins = [
        f"{entry.name} seems to be {player.name}"
        for entry in roster
        for player in entered.match(entry.name)
        if not (entry.membership and player.membership)
        or name_key(entry.membership) == name_key(player.membership)
    ]
    if twins:
        raise NeedsConfirmationError(f"{join_names(twins, 4)}, who is in the event already")


def _team_spellings(event: Event, apart_from: EventPlayer | None = None) -> dict[str, str]:
    """Map normalised team names to their spellings, so that "reds" joins the existing "Reds"."""
    return {name_key(x.team): x.team for x in event.players.values() if x is not apart_from}


def change_player(event: Event, player: EventPlayer, changes: Mapping[str, Any]) -> Action:
    """Change a player's fields. A new fixed board also moves their games in later rounds."""
    draft, changes = Draft(event), {k: v for k, v in changes.items() if getattr(player, k) != v}
    holders = {other.board: other for other in reversed(event.players.values())}
    if (board := changes.get("board")) and (holder := holders.get(board)):
        raise IllegalError(f"board {board} is kept for {holder.name}")
    if team := changes.get("team"):
        changes["team"] = _team_spellings(event, apart_from=player).get(name_key(team), team)
    settled = {"unmatched": False} if {"rating", "name"} & changes.keys() else {}
    renamed = {"listed_name": ""} if "name" in changes else {}
    draft.change(player, **changes, **settled, **renamed)
    played = stage.last_played(event, event.divisions[player.division])
    for game in event.games_of(player.id) if board else ():
        if game.kind == "game" and game.round > played:
            seating.move_to_board(draft, game, changes["board"])
    if "division" in changes:
        changes["division"] = get_division(event, changes["division"]).name
    parts = [f"{_FIELD_NAMES.get(name, name)} {value or 'none'}" for name, value in changes.items()]
    return draft.finish(f"Changed {player.name}: {', '.join(parts)}")


def remove_player(event: Event, player: EventPlayer) -> Action:
    """Remove a player who has no result. Those after them move up a number."""
    draft = Draft(event)
    if played := [game for game in event.games_of(player.id) if game.played]:
        raise IllegalError(
            f"{player.name} played in round {played[0].round}. Withdraw them instead"
        )
    draft.remove(*event.games_of(player.id), player)
    return draft.finish(f"Removed {player.name}")


def check_in(event: Event, players: Sequence[EventPlayer], present: bool) -> Action:
    draft = Draft(event)
    for player in dict.fromkeys(players):
        draft.change(player, checked_in=present)
    names = join_names([player.name for player in players], 2)
    return draft.finish(f"Checked in {names}" if present else f"Took back the check-in of {names}")


def close_check_in(event: Event) -> Action:
    """Mark as absent everyone who has not checked in and has not been paired."""
    draft = Draft(event)
    late = [x for x in event.players.values() if not (x.checked_in or x.absences)]
    late = [player for player in late if not event.games_of(player.id)]
    for player in late:
        apply_absence(draft, player, 1, None, None)
    names = join_names([player.name for player in late])
    return draft.finish(f"Marked as absent, for not checking in: {names}")


def split_divisions(event: Event, sizes: Sequence[int]) -> Action:
    """Split all the players by rating into divisions of these sizes, from the top."""
    if any(event.rounds.values()):
        raise IllegalError("divisions cannot be split once a round has been paired")
    if sum(sizes) != len(event.players) or min(sizes, default=0) < 2:
        raise IllegalError(
            f"the divisions must add up to {len(event.players)}, with at least two players in each"
        )
    check_range(len(sizes), 1, len(ascii_uppercase), "the number of divisions")
    draft, old = Draft(event), event.all_divisions()
    players = sorted(event.players.values(), key=lambda player: (-player.rating, player.id))
    draft.remove(*event.seedings.values(), *old)
    for number, size in enumerate(sizes):
        like = old[number] if number < len(old) else replace(old[-1], id=draft.new_id(), prizes=())
        division = draft.add(replace(like, name=ascii_uppercase[number]))
        for player in players[sum(sizes[:number]) :][:size]:
            draft.change(player, division=division.id)
    numbers = join_names(list(map(str, sizes)), len(ascii_uppercase))
    return draft.finish(f"Split the field by rating into divisions of {numbers}")


def even_sizes(players: int, divisions: int) -> list[int]:
    """Return nearly equal sizes for divisions. Only the last may be odd, to save byes."""
    most = max(min(players // 2, len(ascii_uppercase)), 1)
    check_range(divisions, 1, most, "the number of divisions")
    games, extra = divmod(players // 2, divisions)
    sizes = [2 * (games + (number < extra)) for number in range(divisions)]
    return [*sizes[:-1], sizes[-1] + players % 2]


def assign_classes(event: Event, division: Division, count: int) -> Action:
    draft = Draft(event)
    apply_classes(draft, division, count)
    return draft.finish(f"Put division {division.name} into {pluralize(count, 'class', 'classes')}")


def apply_classes(draft: Draft, division: Division, count: int) -> None:
    """Split a division into prize classes by rating, from A down. Equal ratings share a class."""
    check_range(count, 0, len(ascii_uppercase), "the number of classes")
    field = sorted(draft.event.field(division), key=lambda player: -player.rating)
    bands: dict[int, str] = {}
    for place, player in enumerate(field):
        band = bands.setdefault(player.rating, ascii_uppercase[place * count // len(field)])
        draft.change(player, band=band if count else "")
