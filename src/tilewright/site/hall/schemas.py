"""The requests and responses of the hall's API."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.reports.page import Tone
from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.site.hall.round_clock import MAX_SECONDS, ClockKind

ClockMessage = Annotated[Label, Field(max_length=60)]


class HallDivision(View):
    id: int
    name: str


class HallView(View):
    name: str
    logo: str  # a file under /events/EVENT/, or empty
    divisions: list[HallDivision]


class EventPicturesView(View):
    """Each picture is the name of a file under /events/EVENT/."""

    logo: str
    photos: dict[int, str]  # by player


class PhotoFiles(RequestModel):
    files: Annotated[list[Annotated[str, Field(max_length=255)]], Field(max_length=5000)]


class PhotoMatch(View):
    file: str
    player: int | None
    problem: str  # why the file has no player


class ScoreboardLine(View):
    player: int
    place: int
    name: str
    photo: str
    record: str
    spread: str
    points: str  # the credits, total score or opponents' wins, if the ranking uses them
    prize: str  # the place or class prize that they would win as things stand
    has_place_prize: bool
    last_result: str
    last_tone: Tone
    last_opponent: str  # such as "v Ada Quill" or "Bye"
    next_round: int | None
    next_opponent: str  # likewise, or "Withdrawn"
    next_board: int | None


class ScoreboardDivision(View):
    id: int
    title: str
    lines: list[ScoreboardLine]


class RoundClockView(View):
    kind: ClockKind
    minutes: int  # the length of a round
    message: str
    running: bool
    seconds_left: float  # when this answer was made


class ClockButton(RequestModel):
    action: Literal["start", "pause", "reset", "hide"]


class ClockSetting(RequestModel):
    action: Literal["set"]
    minutes: Annotated[int, Field(ge=1, le=MAX_SECONDS // 60)]


class ClockAdjustment(RequestModel):
    action: Literal["adjust"]
    seconds: Annotated[int, Field(ge=-MAX_SECONDS, le=MAX_SECONDS)]


class ClockCountdown(RequestModel):
    action: Literal["count-down"]
    seconds: Annotated[float, Field(gt=0, le=MAX_SECONDS)]
    message: ClockMessage = ""


ClockCommand = Annotated[
    ClockButton | ClockSetting | ClockAdjustment | ClockCountdown, Field(discriminator="action")
]
