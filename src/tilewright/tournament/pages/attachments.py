"""What a site keeps beside an event's log, for the event's pages to show: games and pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class RecordedGame:
    """A game whose moves were entered at a live board. `page` names the page that replays it."""

    round: int
    players: tuple[int, int]
    page: str
    is_over: bool


@dataclass(frozen=True)
class EventAttachments:
    """A picture is given as the name of a file that lies beside the pages."""

    games: tuple[RecordedGame, ...] = ()
    logo: str = ""
    photos: Mapping[int, str] = field(default_factory=dict)  # by player


NO_ATTACHMENTS = EventAttachments()
