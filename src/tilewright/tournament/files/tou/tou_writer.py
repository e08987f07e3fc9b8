"""Writes AuPair's .TOU so that WESPA's rating program finds the same players and results."""

import datetime
import re

from tilewright.errors import InputError, quoted
from tilewright.names import given_name_first
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.tou.lines import mark_for
from tilewright.tournament.files.tou.tou_reader import OPENING, stands_for_a_bye
from tilewright.tournament.models import Division, EventGame, EventPlayer
from tilewright.tournament.prizes import best_feats
from tilewright.tournament.roster import WESPA_NAME_WIDTH
from tilewright.wording import join_names

_END = "*** END OF FILE ***"
_NO_HIGH_WORD = " " * 38 + "0"
_MIN_SCORE, _MAX_SCORE = 0, 999  # since a fourth figure is the mark for a win or tie
# A round with no opponent is written as a game against oneself, with one of these scores.
_SELF_GAMES = {"bye": "2001", "drawn": "1350", "unplayed": "1000", "forfeit": "0000"}


def tou_text(event: Event, notes: list[str]) -> str:
    date = event.settings.date
    if date is None:
        date = datetime.date.today()
        notes.append("The event has no date, so today's is used.")
    active = {id for game in event.all_games() if game.played for id in game.players}
    names = _names([player for player in event.players.values() if player.id in active], notes)
    if idle := [player.name for player in event.players.values() if player.id not in active]:
        notes.append(f"Those who played no game are left out: {join_names(idle)}.")
    lines = [f"*M{date:%d.%m}.{date.year:04} {event.settings.name}"]
    for division in event.all_divisions():
        if division.name.startswith("*") or OPENING.match(f"*{division.name}"):
            raise InputError(f"a .TOU file cannot hold a division called {division.name}")
        lines += (f"*{division.name}", *_division_lines(event, division, names))
    _note_games(event, notes)
    return "\r\n".join([*lines, _END, ""])


def _names(players: list[EventPlayer], notes: list[str]) -> dict[int, str]:
    """Spell each name as the rating list does, since WESPA identifies players only by name."""
    names: dict[int, str] = {}
    holders: dict[str, EventPlayer] = {}
    for player in players:
        name = given_name_first(player.listed_name or player.name)[:WESPA_NAME_WIDTH].strip()
        if (other := holders.setdefault(name, player)) is not player:
            raise InputError(
                f"a .TOU file would call both {other.name} and {player.name} {quoted(name)}. Names "
                "must differ in their first 20 letters, so rename one"
            )
        if re.search(r"^\*|(^| )\W*\d", name) or stands_for_a_bye(name):
            raise InputError(
                f"a .TOU file cannot hold the name {quoted(name)}: figures are taken for scores, "
                "a * for a division, and Bye for no player. Rename them"
            )
        names[player.id] = name
    if with_figures := [name for name in names.values() if re.search(r"\d", name)]:
        notes.append(
            "WESPA's program cannot read a name with a figure in it. Before you send this to "
            f"WESPA, rename {join_names(with_figures)}."
        )
    on_list = [player for player in players if player.listed_name and "," not in player.listed_name]
    guessed = [player for player in players if not player.listed_name or "," in player.listed_name]
    long = [player for player in guessed if len(given_name_first(player.name)) > WESPA_NAME_WIDTH]

    def changes(chosen: list[EventPlayer]) -> str:
        changed = [f"{x.name} as {names[x.id]}" for x in chosen if names[x.id] != x.name]
        return join_names(changed, 2)

    if guessed:
        notes.append(
            "WESPA takes any spelling that is not on its rating list for a newcomer. Fill in the "
            f"ratings from that list, or check {join_names([names[x.id] for x in guessed], 2)}."
        )
    for chosen, how in (
        (on_list, "spelt as on the rating list"),
        ([x for x in guessed if "," in x.name], "turned round, which the list may not do"),
        (long, "cut to 20 letters"),
    ):
        if changed := changes(chosen):
            notes.append(f"Some names are {how}: {changed}.")
    return names


def _note_games(event: Event, notes: list[str]) -> None:
    games = event.all_games()
    moved = [
        f"{scores[0]} to {scores[1]} in round {game.round} ({event.names(game, 'against')})"
        for game in games
        if game.played and (scores := _scores(event, game)) != game.scores
    ]
    if moved:
        notes.append(
            "WESPA's program would read a negative score as a win, and misread one over 999. Both "
            f"scores are moved alike, which keeps the spread: {join_names(moved, 2)}."
        )
    if any(game.kind != "game" for game in games):
        notes.append(
            "A bye or missed round is written as a game against oneself. WESPA does not rate it, "
            "and its reports do not count it as a win or loss."
        )
    if sum(len(game.words) for game in games) > len(event.divisions):
        notes.append("Only the best high word of each division is kept.")


def _division_lines(event: Event, division: Division, names: dict[int, str]) -> list[str]:
    field = [player for player in event.field(division) if player.id in names]
    numbers = {player.id: number for number, player in enumerate(field, 1)}
    lines = [_NO_HIGH_WORD]
    for feat in best_feats(event, division, "high-word")[:1]:
        lines = [f"{names[feat.player.id]:20} {feat.detail.split()[0]:14} {feat.points:3}"]
    rounds = range(1, stage.last_played(event, division) + 1)
    for player in field:
        cells = (_cell(event, event.seats(n).get(player.id), player, numbers) for n in rounds)
        lines.append(f"{names[player.id]:20}{''.join(cells)}")
    return lines


def _scores(event: Event, game: EventGame) -> tuple[int, ...]:
    """Bring a game's scores into the format's range. Some programs take a 0 for a forfeit."""
    low, high = sorted(game.scores)
    shift = 1 - low if low < _MIN_SCORE else min(_MAX_SCORE - high, 0)
    if low + shift < _MIN_SCORE or high + shift > _MAX_SCORE:
        raise InputError(
            f"a .TOU file cannot hold the spread of {event.names(game)} in round {game.round}"
        )
    return tuple(score + shift for score in game.scores)


def _cell(
    event: Event, game: EventGame | None, player: EventPlayer, numbers: dict[int, int]
) -> str:
    opponent = game and game.opponent(player.id)
    if not game or not opponent:
        return f" {_SELF_GAMES[game.kind if game else 'unplayed']} {numbers[player.id]:3}"
    seat, scores = game.seat(player.id), _scores(event, game)
    mark = mark_for(scores[seat], scores[1 - seat])
    figures = f"{mark}{scores[seat]:03}" if mark else str(scores[seat])
    first = "+" if seat == 0 and game.starter_is_known else ""
    # WESPA's program splits a line at its spaces, so there is always one before the opponent.
    return f" {figures:>4} {f'{first}{numbers[opponent]}':>3}"
