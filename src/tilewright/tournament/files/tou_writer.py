"""Writes AuPair's .TOU as tsh does."""

import datetime

from tilewright.errors import InputError, quoted
from tilewright.sheets.cells import given_name_first
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.tou_reader import NAME_WIDTH
from tilewright.tournament.pieces import Division, Game, Kind, Player
from tilewright.tournament.prizes import feats

_END = "*** END OF FILE ***"
_SELF_GAMES: dict[Kind, str] = {
    "bye": "2001",
    "drawn": "1350",
    "unplayed": "1000",
    "forfeit": "0000",
}


def tou_text(event: Event, notes: list[str]) -> str:
    date = event.settings.date
    if date is None:
        date = datetime.date.today()
        notes.append("The event has no date, so today's is used.")
    lines = [f"*M{date:%d.%m}.{date.year:04} {event.settings.name}"]
    for division in event.all_divisions():
        lines += (f"*{division.name}", *_division_lines(event, division, notes))
    if any(
        x.kind != "game" or x.penalties for games in event.rounds.values() for x in games.values()
    ):
        notes.append("A .TOU file does not keep penalties, or the spread of byes and forfeits.")
    return "\r\n".join([*lines, _END, ""])


def _division_lines(event: Event, division: Division, notes: list[str]) -> list[str]:
    field = [one for one in event.field(division) if any(x.played for x in event.card(one.id))]
    numbers = {player.id: number for number, player in enumerate(field, 1)}
    idle = [player.name for player in event.field(division) if player.id not in numbers]
    notes += (f"{name} played no game, and is left out." for name in idle)
    names, taken = {}, set[str]()
    for player in field:
        whole = given_name_first(player.name)
        names[player.id] = whole[:NAME_WIDTH].strip()
        if whole.startswith("*") or names[player.id] in taken:
            raise InputError(
                f"a .TOU file cannot hold the name {quoted(player.name)}: each must differ in its "
                "first 20 letters, and not start with *. Rename them"
            )
        taken.add(names[player.id])
        if len(whole) > NAME_WIDTH:
            notes.append(f"{player.name} is cut to 20 letters: {names[player.id]}.")
    lines = [" " * 38 + "0"]
    for feat in feats(event, division, "high-word")[:1]:
        lines = [f"{names[feat.player.id]:20} {feat.detail.split()[0]:14} {feat.points:3}"]
    rounds = range(1, stage.last_played(event, division) + 1)
    for player in field:
        cells = (_written(event.seats(round).get(player.id), player, numbers) for round in rounds)
        lines.append(f"{names[player.id]:20}{''.join(cells)}")
    return lines


def _written(game: Game | None, player: Player, numbers: dict[int, int]) -> str:
    opponent = game and game.opponent(player.id)
    if not game or not opponent:
        return (
            f" {_SELF_GAMES[game.kind if game else 'unplayed']}{_column(str(numbers[player.id]))}"
        )
    seat = game.seat(player.id)
    score, against = game.scores[seat], game.scores[1 - seat]
    if not -99 <= score <= 999:
        raise InputError(f"a .TOU file cannot hold {player.name}'s {score} in round {game.round}")
    mark = "2" if score > against else "1" if score == against else " "
    first = "+" * (seat == 0 and game.starter_is_known)
    figures = f"{score:3}" if mark == " " else f"{score:03}"
    return f" {mark}{figures}" + _column(f"{first}{numbers[opponent]}")


def _column(opponent: str) -> str:
    return opponent.rjust(4) if len(opponent.lstrip("+")) < 4 else f" {opponent}"
