"""The request and response models of the clubs' API."""

import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, WithJsonSchema

from tilewright import likely
from tilewright.club.merging import MergeSide
from tilewright.club.models import MemberFact
from tilewright.club.pairing import ClubPairingMethod, OddPlayerRule
from tilewright.sheets.options import DateOrder, RowShape
from tilewright.site.core.schemas import Label, RequestModel, View, clean_paragraphs
from tilewright.site.core.sheet_schemas import SheetView

_Line = Annotated[str, Field(max_length=200)]
_Bingos = Annotated[str, Field(max_length=600, description="As (C)ANISTER 74, QUiXOTE 101.")]
# Text that is short when typed, but may be longer if it was imported from a spreadsheet.
_Detail = Annotated[Label, WithJsonSchema({"type": "string"}, mode="serialization")]


class ClubSettingsSchema(RequestModel):
    name: Label
    venue: _Line = ""
    time: _Line = ""
    contact: _Line = ""
    about: str = Field("", max_length=4000)
    listed: bool = Field(True, description="If false, only the club's link leads to it.")
    season_start: int = Field(1, description="The month in which a season starts, from 1.")
    minimum: int = Field(20, description="The games that a player needs to be ranked.")
    games_counted: int = Field(0, description="A player's games that count a night; 0 for all.")
    word_list: Label = Field("", description="Empty for the site's default.")
    mark: Label = Field("", description="A bingo that this word list lacks gets a #.")
    system: Label = "glicko2"
    newcomer_rating: int = Field(0, description="0 leaves it to the rating system.")
    rating_by_list: bool = False


class ClubView(View):
    id: str
    settings: ClubSettingsSchema
    organiser: bool = Field(description="Whether you are one of its organisers.")


class ClubMemberView(View):
    id: int
    name: str
    division: str
    rating: int = Field(description="Their starting rating; 0 if none was given.")
    rating_now: int = Field(description="The rating that they would take into a tournament, or 0.")
    provisional: bool = Field(description="Whether that rating is from only a few games.")
    sheet: bool = Field(description="Whether they are allowed a word sheet.")
    visitor: bool
    former_names: list[str]
    same_as: int | None
    last_seen: str
    games: int
    account: str | None
    claimant: str | None = Field(description="An account that has asked for this record.")


class ClubRosterView(View):
    members: list[ClubMemberView]
    alike: list[tuple[int, int]] = Field(description="Pairs of members who may be one person.")
    organisers: list[str]


class ClubMemberUpdate(RequestModel):
    """Changes to a member's details. A field that is left out keeps its value."""

    name: Label | None = None
    division: Label | None = None
    rating: int | None = Field(None, ge=0, le=likely.RATINGS[-1])
    sheet: bool | None = None
    visitor: bool | None = None
    claim: bool | None = Field(None, description="True grants a claim; false refuses or ends it.")
    namesake: bool = Field(False, description="Add them though a member has a matching name.")


class NameMatchRequest(RequestModel):
    names: list[Label] = Field(max_length=1000)


class MemberMergeRequest(RequestModel):
    """A request to merge two members. If both have accounts, `keep` must choose one.

    A detail that only one of them has, such as a starting rating, is kept.
    """

    into: int | None = Field(description="Null undoes a merge.")
    keep: dict[MemberFact, MergeSide] = Field({}, description="Whose fact to keep, if they differ.")


class MemberDifference(View):
    """A detail, such as rating, in which two members differ, with each one's value as text."""

    fact: MemberFact
    title: str
    member: str
    into: str
    usual: MergeSide = Field(description="Whose value is kept by default.")


class ResultDetails(BaseModel):
    """The fields of `ClubResult` that the API takes and returns just as they are stored."""

    starter: Literal[0, 1] | None = None
    counts: bool = True
    note: _Detail = ""


class ClubResultCreate(ResultDetails, RequestModel):
    """A result as typed. A name that the club does not have becomes a new member."""

    names: tuple[Label, Label]
    scores: tuple[int, int]
    bingos: tuple[_Bingos, _Bingos] = ("", "")
    word_list: Label | None = Field(None, description="Null for the club's own.")
    sheets: tuple[bool, bool] | None = Field(None, description="Who had a word sheet.")


class ClubResultView(ResultDetails, View):
    """A club game: a pairing while it is being played, and a result once it has scores."""

    id: int
    version: int
    names: tuple[str, str]
    scores: tuple[int, int] | None = Field(description="Null while the game is being played.")
    bingos: tuple[str, str]
    word_list: str
    sheets: tuple[bool, bool]
    record: str | None
    deleted: bool


class ClubResultBatch(RequestModel):
    games: list[ClubResultCreate] = Field(min_length=1, max_length=500)
    request_id: Label = Field("", description="A batch that is sent twice with one id counts once.")
    numbers: list[int] = Field([], max_length=500, description="Each game's number, for errors.")


class ClubResultUpdate(RequestModel):
    """A change to a result. `card` has the corrected result, and `version` the version you saw."""

    version: int
    card: ClubResultCreate | None = None
    date: datetime.date | None = None
    deleted: bool | None = None
    record: Label | None = Field(None, description="The id of a finished game on this site.")


class AttendanceUpdate(RequestModel):
    """A player's arrival at a club night, or departure from it.

    By default, a new name is added as a visitor, or as a member if this is the club's first night.
    """

    name: Label
    state: Literal["here", "left", "absent"] = "here"
    visitor: bool | None = Field(None, description="Whether a new name is a visitor.")


class ClubPairingRequest(RequestModel):
    method: ClubPairingMethod = "strength"
    odd: OddPlayerRule = "sit-out"
    odd_one: int | None = Field(None, description="Who sits out, or plays two boards.")
    players: tuple[int, int] | None = Field(None, description="Pair only these two members.")


class NightNotes(RequestModel):
    word: Label = ""
    phony: Label = ""
    note: Annotated[str, Field(max_length=2000), AfterValidator(clean_paragraphs)] = ""


class AttendeeView(View):
    id: int
    name: str
    state: Literal["free", "playing", "sitting-out", "left"]
    wins: float
    losses: float
    spread: int


class OnlineGameOffer(View):
    """A game that two members played on this site, which has not been entered as a result."""

    game: str
    told: str


class NightView(View):
    date: str
    present: list[AttendeeView]
    games: list[ClubResultView]
    notes: NightNotes
    played_here: list[OnlineGameOffer]


class NightReport(View):
    text: str


class OwnClubResult(RequestModel):
    """A result from one of its players. Your score and bingos come first."""

    scores: tuple[int, int]
    bingos: tuple[_Bingos, _Bingos] = ("", "")


class OwnClubGame(View):
    id: int
    opponent: str
    starts: bool | None = Field(description="Whether you go first; null if that is not known.")
    scores: tuple[int, int] | None = Field(description="Yours first; null until they are entered.")
    bingos: tuple[str, str]


class OwnClubNight(View):
    name: str
    date: str | None = Field(description="Null if you are not at a night.")
    sitting_out: bool
    games: list[OwnClubGame]


class ClubImportPreview(View):
    """A summary of an import. If `doubt` is set, it says what stops the file from being read."""

    doubt: str
    headings: list[str]
    sample: list[list[str]] = Field(description="The first rows, as they are in the file.")
    columns: dict[str, int] = Field(description="The column of each role, counted from 0.")
    shape: RowShape
    order: DateOrder | None
    new: int
    known: int = Field(description="Games that the club has already.")
    corrected: int = Field(description="Known games that the sheet corrects.")
    corrections: list[str] = Field(description="The first 500 corrections, in words.")
    kept: list[str] = Field(description="Where the sheet differs from what a person entered.")
    similar: list[str] = Field(description="New games that may instead be corrections.")
    byes: int
    adds: bool = Field(description="Whether storing the import changes anything.")
    dates: list[str] = Field(description="The first and the last.")
    new_members: list[str]
    fault_count: int
    faults: list[str] = Field(description="The first 500 rows that cannot be read.")
    warnings: list[str]
    sheet: SheetView
    batch: int | None = Field(default=None, description="Once stored, the number that undoes it.")


class ClubImportView(View):
    batch: int
    games: int = Field(description="Games that the import added.")
    known: int = Field(description="Games that the club had already.")
    first: str = Field(description="The first date; empty if the import had no game.")
    last: str


class ImportUndoPreview(View):
    """What undoing an import would do."""

    removed: int = Field(description="Games that only this import has.")
    reverted: int = Field(description="Games whose corrections would be taken back.")
    kept: int = Field(description="Games that were edited, or that other imports have too.")
    uncertain: int = Field(description="Other games, which a later import by 0.1.0 may have had.")
