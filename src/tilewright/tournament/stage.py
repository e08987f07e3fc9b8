"""How far a division has got: which rounds are paired, in play and complete."""

from string import ascii_uppercase

from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame, EventPlayer


def last_paired(event: Event, division: Division) -> int:
    """Return the last round in which anyone of the division is paired, or 0."""
    field = event.field(division)
    for round in sorted(event.rounds, reverse=True):
        if any(player.id in event.rounds[round] for player in field):
            return round
    return 0


def last_played(event: Event, division: Division) -> int:
    """Return the last round with a result. Byes in a round that has not begun do not count."""
    current = 0
    for round in range(last_paired(event, division), 0, -1):
        games = event.games(division, round)
        if any(game.played for game in games):
            return round
        ruled = (x for x in games if x.penalties or x.kind == "forfeit")
        settled = any(not event.players[game.players[0]].absence(round) for game in ruled)
        if round < (current := current or current_round(event, division)) + settled:
            return round
    return 0


def is_final(division: Division, round: int) -> bool:
    """Say whether a round is a game of the final between the top two."""
    return bool(division.final) and 0 < len(division.schedule) < round


def round_name(division: Division, round: int) -> str:
    if is_final(division, round):
        return f"game {round - len(division.schedule)} of the final"
    return f"round {round}"


def unpaired(event: Event, division: Division, round: int) -> list[EventPlayer]:
    """Return the players who are present for a round and have neither a game nor a bye."""
    seats = event.seats(round)
    if is_final(division, round):
        return []
    return [x for x in event.field(division) if x.id not in seats and not x.absence(round)]


def pending_games(event: Event, division: Division, round: int) -> list[EventGame]:
    return [game for game in event.games(division, round) if game.pending]


def byes(event: Event, division: Division, round: int) -> list[EventGame]:
    """Return a round's byes for an odd field, leaving out those caused by an absence or forfeit."""
    kinds = ("bye", "drawn", "unplayed") if event.settings.bye_is_unplayed else ("bye", "drawn")
    alone = (game for game in event.games(division, round) if game.kind in kinds)
    return [x for x in alone if not (x.instead_of or event.players[x.players[0]].absence(round))]


def is_paired(event: Event, division: Division, round: int) -> bool:
    seats = event.seats(round)
    begun = any(player.id in seats for player in event.field(division))
    return begun and not unpaired(event, division, round)


def is_complete(event: Event, division: Division, round: int) -> bool:
    seats = event.seats(round)
    return is_paired(event, division, round) and not any(
        seats[player.id].pending for player in event.field(division) if player.id in seats
    )


def current_round(event: Event, division: Division) -> int:
    """Return the first round that is not complete."""
    round = 1
    while is_complete(event, division, round):
        round += 1
    return round


def next_to_pair(event: Event, division: Division) -> int:
    round = 1
    while is_paired(event, division, round):
        round += 1
    return round


def round_reached(event: Event, division: Division) -> int:
    """Return the current round, or a later one if any of its games has been played."""
    current = min(current_round(event, division), last_paired(event, division))
    return max(current, last_played(event, division), 1)


def displayed_round(event: Event, division: Division) -> int:
    """Return the round whose pairings the players need to see now.

    A round is left behind once later rounds have more results than it still lacks. So a game that
    is played early does not advance the display, and a postponed game does not hold it back.
    """
    last = round_reached(event, division)
    rounds = range(min(current_round(event, division), last), last + 1)
    played = {n: sum(game.played for game in event.games(division, n)) for n in rounds}
    later = sum(played.values())
    for round in rounds:
        later -= played[round]
        if later <= len(pending_games(event, division, round)):
            return round
    return last


def last_round(event: Event, division: Division) -> int:
    """Return the last round that is scheduled or paired."""
    return max(len(division.schedule), last_paired(event, division))


def word_list(event: Event, division: Division, round: int) -> str:
    """Return the name of a round's word list. A final uses that of the last round."""
    own = division.schedule[min(round, len(division.schedule)) - 1] if division.schedule else None
    return own.word_list if own and own.word_list else event.settings.word_list


def number_prefix(event: Event, division: Division) -> str:
    """Return the letter that tells a division's numbers from the others', as in B3.

    It is the division's initial if those all differ, and otherwise goes by the divisions' order.
    """
    divisions = event.all_divisions()
    if len(divisions) == 1:
        return ""
    initials, index = [other.name[:1].upper() for other in divisions], divisions.index(division)
    if len(set(initials) & set(ascii_uppercase)) == len(divisions):
        return initials[index]
    return ascii_uppercase[index % 26] * (index // 26 + 1)


def division_suffix(event: Event, division: Division) -> str:
    """Return " of division B" for use in a message, or "" if there is only one division."""
    return f" of division {division.name}" if len(event.divisions) > 1 else ""
