"""Fills in an event's ratings from a rating list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tilewright.files.text import tidy
from tilewright.names import given_name_first, resembles
from tilewright.rating.matching import PersonMatch, PersonMatcher
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import EventPlayer
from tilewright.tournament.ratings import entry_record
from tilewright.tournament.roster import WESPA_NAME_WIDTH, RosterEntry
from tilewright.wording import join_names, pluralize


@dataclass(frozen=True)
class RatingLookup:
    """The result of looking up one player on a rating list."""

    listed: RosterEntry | None = None
    note: str = ""
    is_ambiguous: bool = False
    person: str | None = None  # for `EventPlayer.listed_person`, if the list is on the site


def fill_in(event: Event, ratings: Sequence[RosterEntry]) -> tuple[Action, list[str]]:
    """Copy ratings and name spellings from a rating list, matching by membership number or name.

    Return the action, and notes that say which players were not found and who they might be.
    """
    matcher = PersonMatcher.of_rows(ratings)
    players = list(event.players.values())
    lookups, too_late = {}, []
    for player, match in zip(players, _matches(matcher, players), strict=True):
        if match.person is None:
            lookups[player.id] = _not_found(player, match, matcher, ratings)
            continue
        entry, note = ratings[match.person], ""
        has_number = match.person in matcher.holders(player.membership)
        if has_number and not resembles(player.name, [entry.name, *entry.aliases]):
            note = f"{player.name} was taken for {entry.name}, who has that membership number."
        if _includes_event(event, player, entry):
            too_late.append(player.name)
            entry = replace(entry, rating=player.rating, games=None)
        lookups[player.id] = RatingLookup(entry, note)
    action, notes = apply_lookups(event, lookups)
    if too_late:
        notes.append(
            f"The list's ratings are from after this event for {join_names(too_late, 10)}, "
            "so theirs were left as they were."
        )
    return action, notes


def apply_lookups(event: Event, lookups: Mapping[int, RatingLookup]) -> tuple[Action, list[str]]:
    """Return an action that copies each player's details from a rating list, and any notes."""
    draft = Draft(event)
    for id, lookup in lookups.items():
        player = event.players[id]
        person = player.listed_person if lookup.person is None else lookup.person
        if (entry := lookup.listed) is None:
            draft.change(player, unmatched=True, listed_name="", listed_person=person)
            continue
        draft.change(
            player,
            rating=entry.rating,
            career_games=player.career_games if entry.games is None else entry.games,
            membership=entry.membership or player.membership,
            unmatched=False,
            listed_name=tidy(entry.name)[:100].strip(),
            listed_person=person,
        )
    matched = sum(lookup.listed is not None for lookup in lookups.values())
    repeated = sum(lookup.is_ambiguous for lookup in lookups.values())
    missed = f"{len(lookups) - matched - repeated} not found"
    missed += f", and {repeated} on it more than once" if repeated else ""
    summary = f"Filled in {pluralize(matched, 'player')} from a rating list; {missed}"
    return draft.finish(summary), [lookup.note for lookup in lookups.values() if lookup.note]


def _matches(matcher: PersonMatcher, players: Sequence[EventPlayer]) -> list[PersonMatch]:
    """Find each player on a rating list, retrying long names cut to WESPA's 20 characters."""
    found = matcher.match(players)
    for in_order in (given_name_first, lambda name: tidy(name.replace(",", " "))):
        cut = {
            at: replace(player, name=name[:WESPA_NAME_WIDTH])
            for at, player in enumerate(players)
            if found[at] == PersonMatch() and len(name := in_order(player.name)) > WESPA_NAME_WIDTH
        }
        taken = [match.person for match in found if match.person is not None]
        for at, match in zip(cut, matcher.match(list(cut.values()), taken), strict=True):
            found[at] = match
    return found


def _not_found(
    player: EventPlayer, match: PersonMatch, matcher: PersonMatcher, ratings: Sequence[RosterEntry]
) -> RatingLookup:
    lines = [str(ratings[row].line) for row in match.candidates]
    if len(lines) > 1:
        note = f"{player.name} could be any of lines {join_names(lines)}. Give a membership number."
        return RatingLookup(note=note, is_ambiguous=True)
    if lines:
        note = f"{player.name} and another player could each be line {lines[0]}."
        return RatingLookup(note=f"{note} Give a membership number.")
    if not (near := [ratings[row] for row in matcher.alike(player)]):
        return RatingLookup(note=f"{player.name} is not on the list.")
    number = f", number {near[0].membership}" if near[0].membership else ""
    guess = f"Is it {near[0].name} ({near[0].rating}{number})?"
    return RatingLookup(note=f"{player.name} is not on the list. {guess}")


def _includes_event(event: Event, player: EventPlayer, entry: RosterEntry) -> bool:
    """Say whether a rating on a list was computed after the player's games in this event."""
    played, date = sum(game.played for game in event.games_of(player.id)), event.settings.date
    if date and entry.last_played:
        return entry.last_played > date or (entry.last_played == date and played > 0)
    return played > 0 and entry.games == entry_record(player).games + played
