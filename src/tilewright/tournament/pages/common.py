"""What an event's pages share: their scope, and some cells and labels."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tilewright.reports.page import Cell, Section, Tone
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame, EventPlayer
from tilewright.wording import signed

_LETTERS: dict[str, tuple[str, Tone]] = {
    "bye": ("W", "good"),
    "forfeit": ("L", "bad"),
    "drawn": ("T", ""),
    "unplayed": ("–", "muted"),
}


class PageScope(NamedTuple):
    """The division and round that some sections of a page cover. No round means the latest."""

    event: Event
    division: Division
    round: int | None = None

    def heading(self, what: str = "") -> str:
        """Title a section, naming the division if the event has several."""
        name = f"Division {self.division.name}" if len(self.event.divisions) > 1 else ""
        return ": ".join(filter(None, (name, what))) if name else what[:1].upper() + what[1:]


MakeSections = Callable[[PageScope], list[Section]]


def all_sections(
    make: MakeSections, event: Event, divisions: Iterable[Division], round: int | None = None
) -> list[Section]:
    return [part for division in divisions for part in make(PageScope(event, division, round))]


def player_cell(player: EventPlayer, note: str = "") -> Cell:
    return Cell(player.name, f"player-{player.id}", note)


def bye_label(event: Event, game: EventGame) -> str:
    if event.players[game.players[0]].absence(game.round):
        return "Absent"
    if game.kind in ("bye", "drawn"):
        return "Won by forfeit" if game.instead_of else "Bye"
    return "Forfeit" if game.kind == "forfeit" else "Not played"


def opponent_cell(event: Event, game: EventGame, player: int) -> Cell | str:
    opponent = game.opponent(player)
    return player_cell(event.players[opponent]) if opponent else bye_label(event, game)


def start_label(game: EventGame, player: int) -> str:
    if game.kind != "game" or game.start == "unknown":
        return ""
    return "draw" if game.start == "draw" else ("first", "second")[game.seat(player)]


def result_cell(game: EventGame, player: int, note: str = "") -> Cell:
    if game.pending:
        return Cell("", note=note)
    if game.kind != "game":
        letter, tone = _LETTERS[game.kind]
        return Cell(f"{letter} {signed(game.scores[0])}", note=note, tone=tone)
    score, against = game.scores_for(player)
    letter, tone = _LETTERS["bye" if score > against else "forfeit" if score < against else "drawn"]
    return Cell(f"{letter} {score}–{against}", note=note, tone=tone)
