"""A division, as the rating systems see it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from tilewright.rating.period import Period, RatedEntrant, RatedGame, RatingRecord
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
    """Return the number of career games that was given, or else the number to assume."""
    return (_ASSUMED_GAMES if rating else 0) if given is None else given


def division_period(event: Event, division: Division) -> Period:
    """Byes and forfeits are never rated."""
    players = {player.name: entry_record(player) for player in event.field(division)}
    games, byes = [], Counter[str]()
    for round in range(1, stage.last_played(event, division) + 1):
        for game in event.games(division, round):
            names = [event.players[player].name for player in game.players]
            if game.played:
                games.append(RatedGame(round, names[0], names[1], game.scores[0], game.scores[1]))
            elif game.kind in ("bye", "drawn"):
                byes[names[0]] += 1
    name = event.settings.name + (f", division {division.name}" if len(event.divisions) > 1 else "")
    rounds = stage.last_round(event, division)
    system = system_name(event, division)
    chosen = "" if system == EventSettings().rating_system else system
    return Period(name, players, tuple(games), rounds, event.settings.date, byes, chosen)


def event_periods(
    event: Event, key: str = "", list_id: str = "", history: Iterable[Action] = ()
) -> list[Period]:
    """Return a period for each division, with all that the event says of who its players are.

    `key` tells the event from others. `list_id` is that of the site's list which will rate it.
    """
    first_names = _names_when_play_began(history)
    return [
        replace(
            division_period(event, division),
            event=key,
            entrants=tuple(_entrant(one, list_id, first_names) for one in event.field(division)),
        )
        for division in event.all_divisions()
    ]


def person_mark(list_id: str, person: int) -> str:
    """Return what `Player.listed_person` holds for someone on one of a site's lists."""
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
        names.update((one.id, one.name) for one in action.added if isinstance(one, EventPlayer))
        for game in action.added:
            for id in game.players if isinstance(game, EventGame) and game.played else ():
                first.setdefault(id, names[id])
    return first
