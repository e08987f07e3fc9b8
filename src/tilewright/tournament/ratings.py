"""Converts an event's divisions into the periods that the rating systems take."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tilewright.rating.period import Period, RatedEntrant, RatedGame, RatingChange, RatingRecord
from tilewright.rating.systems import get_system
from tilewright.tournament import stage
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import Division, EventGame, EventPlayer, EventSettings

_ASSUMED_GAMES = 100  # for a rated player whose career games are not given, as in tsh


def system_name(event: Event, division: Division) -> str:
    """Name the system that rates a division: its own if it has one, or else the event's."""
    return division.rating_system or event.settings.rating_system


def entry_record(player: EventPlayer) -> RatingRecord:
    return RatingRecord(player.rating or None, career_games(player.rating, player.career_games))


def career_games(rating: int, given: int | None) -> int:
    """Return a player's career games. If not given, assume 100 if they are rated, and 0 if not."""
    return (_ASSUMED_GAMES if rating else 0) if given is None else given


def division_period(event: Event, division: Division) -> Period:
    """Return a division's played games as a rating period. Byes and forfeits are not rated."""
    players = {player.name: entry_record(player) for player in event.field(division)}
    games, byes = [], Counter[str]()
    for game in event.games_through(division, stage.last_played(event, division)):
        names = [event.players[player].name for player in game.players]
        if game.played:
            games.append(RatedGame(game.round, names[0], names[1], game.scores[0], game.scores[1]))
        elif game.kind in ("bye", "drawn"):
            byes[names[0]] += 1
    name = event.settings.name + (f", division {division.name}" if len(event.divisions) > 1 else "")
    rounds = stage.last_round(event, division)
    system = system_name(event, division)
    chosen = "" if system == EventSettings().rating_system else system
    return Period(name, players, tuple(games), rounds, event.settings.date, byes, chosen)


def rate_division(
    event: Event, division: Division, system: str | None = None
) -> dict[str, RatingChange]:
    """Rate a division by the named system, or else by its own."""
    return get_system(system or system_name(event, division))(division_period(event, division))


def event_periods(
    event: Event, key: str = "", list_id: str = "", history: Iterable[Action] = ()
) -> list[Period]:
    """Return a rating period for each division, with the details that match players to a list.

    `key` is a unique id for this event. `list_id` names the site's rating list that will rate it.
    """
    first_names = _names_when_play_began(history)
    periods = []
    for division in event.all_divisions():
        entrants = tuple(_entrant(player, list_id, first_names) for player in event.field(division))
        periods.append(replace(division_period(event, division), event=key, entrants=entrants))
    return periods


def person_mark(list_id: str, person: int) -> str:
    """Return the "list id/person id" that links a player to a person on a site's rating list."""
    return f"{list_id}/{person}"


def _entrant(player: EventPlayer, list_id: str, first_names: Mapping[int, str]) -> RatedEntrant:
    marked_list, _, person = player.listed_person.partition("/")
    is_marked = marked_list == list_id and person.isdecimal() and len(person) < 10
    former = first_names.get(player.id, player.name)
    return RatedEntrant(
        player.id,
        player.name,
        player.membership,
        filled_as=int(person) if is_marked else None,
        is_renamed_since_filled=not player.listed_name,
        former_name="" if former == player.name else former,
    )


def _names_when_play_began(history: Iterable[Action]) -> dict[int, str]:
    names, first = dict[int, str](), dict[int, str]()
    for action in history:
        names.update((new.id, new.name) for new in action.added if isinstance(new, EventPlayer))
        for game in action.added:
            for id in game.players if isinstance(game, EventGame) and game.played else ():
                first.setdefault(id, names[id])
    return first
