"""The requests and responses of the word judge."""

from datetime import datetime

from pydantic import Field

from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.study.judge_rules import MAX_CHALLENGE_LENGTH, MAX_CHALLENGED_WORDS


class StationPasswordRequest(RequestModel):
    password: str = Field(default="", max_length=200)


class StationCreate(StationPasswordRequest):
    name: Label = ""
    word_list: Label | None = None


class StationRead(View):
    id: str
    name: str
    word_list: str
    locked: bool
    open: bool
    made: datetime


class JudgementRequest(RequestModel):
    count: int = Field(ge=1, le=MAX_CHALLENGED_WORDS, description="How many words are challenged.")
    words: str = Field(max_length=MAX_CHALLENGE_LENGTH)


class Judgement(View):
    """One verdict for the whole play. It never says which word was not acceptable."""

    words: list[str]
    acceptable: bool
    word_list: str


class LoggedChallenge(Judgement):
    station: str
    made: datetime


class JudgeLog(View):
    stations: list[StationRead]
    challenges: list[LoggedChallenge]
    total: int
