"""The request and response models of games, the lobby, chat and players' profiles."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from tilewright.game.events import AdjustmentReason, Ending
from tilewright.game.rule_sets import DEFAULT_RULES
from tilewright.game.rules import MAX_PLAYERS, ChallengeRule
from tilewright.site.core.schemas import Id, Label, PersonKind, RequestModel, View
from tilewright.site.core.word_lists import WordListView

MAX_MESSAGE_LENGTH = 500

BoardName = Literal["standard", "super"]
GameEnding = Ending | Literal["abandoned", "cancelled"]
PlayerOffer = Literal["pause", "agree", "accept", "rematch"]
ScoreLineKind = Literal["play", "exchange", "pass", "lost-turn", "withdrawal"] | AdjustmentReason
BoardTiles = Annotated[
    list[list[str]], Field(description="Rows of tiles. Lower case is a blank, and '' is no tile.")
]
PlacedTiles = Annotated[list[tuple[int, int, str]], Field(description="Each row, column and tile.")]


class GameTerms(RequestModel):
    """The settings of a new game. The rule set supplies any that are left out."""

    rules: Label | None = Field(
        default=None,
        description="From /api/choices. Null is north-america for two players, and box for more.",
    )
    players: int = Field(default=2, ge=2, le=MAX_PLAYERS)
    design: Id | None = Field(default=None, description="A board and tiles from the workshop.")
    word_list: Label | None = Field(default=None, description="Null is the site's default.")
    challenge: ChallengeRule | None = None
    board: BoardName | None = None
    minutes: int | None = Field(default=None, ge=0, le=600, description="0 means no clock.")
    increment: int | None = Field(default=None, ge=0, le=600, description="Seconds for each turn.")
    overtime_limit: int | None = Field(default=None, ge=0, le=60, description="In minutes.")
    days: int | None = Field(default=None, ge=1, le=30, description="Per move, with no clock.")
    bank: int = Field(default=0, ge=0, le=60, description="Extra days, for the whole game.")
    rated: bool = False
    first: Literal["random", "me", "opponent"] = "random"

    @property
    def rule_set(self) -> str:
        return self.rules or (DEFAULT_RULES if self.players == 2 else "box")


class RobotGameCreate(RequestModel):
    level: Label = "casual"
    terms: GameTerms = GameTerms()


class SeekCreate(RequestModel):
    terms: GameTerms = GameTerms()
    listed: bool = Field(default=True, description="False makes a private invitation, by link.")
    robots: list[Label] = Field(default=[], max_length=3, description="Levels of robots to seat.")


class GameActionRequest(RequestModel):
    """A player's move, challenge, resignation or offer.

    `pause`, `agree` (to stop and count up) and `rematch` take effect once every player has sent
    them. `decline` refuses such an offer, or withdraws your own. A game that is stopped while the
    board is empty is cancelled. `accept` accepts a play that goes out.

    With three or four players, anyone may `challenge`, everyone must `accept`, and the game goes
    on after a player resigns.
    """

    # A hash of these fields, in this order, is stored with each turn that has a request id.
    action: Literal[
        "move", "challenge", "accept", "resign", "pause", "resume", "agree", "rematch", "decline"
    ]
    move: str = Field(
        default="", max_length=400, description="8G CAT across, H7 W.g down, -UVW, or - to pass."
    )
    words: list[Label] = Field(
        default=[], max_length=8, description="The words to challenge. Empty means all of them."
    )
    version: int | None = Field(
        default=None, description="The version that you last saw. A turn is refused if it is stale."
    )
    request_id: Label | None = Field(
        default=None, description="With an id, sending the same turn again does nothing."
    )


class ChatMessageCreate(RequestModel):
    text: str = Field(max_length=MAX_MESSAGE_LENGTH)


class Notepad(RequestModel):
    text: str = Field(max_length=5000)


class TileView(View):
    letter: str
    blank: str = Field(description="How a blank that stands for this letter is written.")
    count: int
    points: int
    vowel: bool


class RulesBase(View):
    """The settings that both a game's rules and the list of rule sets show."""

    name: str
    challenge: ChallengeRule
    minutes: int
    increment: int
    overtime_limit: int


class RulesView(RulesBase):
    days: int = Field(description="Days for each move. If there are any, `minutes` is a time bank.")
    overtime_penalty: int
    exchange_minimum: int
    bingo_bonus: int
    in_words: list[tuple[str, str]]
    squares: list[str] = Field(description="Rows of premium marks, as in a board's file.")
    start: tuple[int, int]
    tiles: list[TileView]
    blanks: int


class ChallengeRuling(View):
    challenger: int
    words: list[str]
    acceptable: bool


class ScoreLineView(View):
    """A line of the score sheet: a turn, a withdrawn play, or a change to a score."""

    seat: int
    kind: ScoreLineKind
    turn: int | None = Field(description="The turn's number, from 1. Null if this is not a turn.")
    move: str = Field(description="As in GCG. A hidden exchange of three tiles is -3.")
    text: str
    placed: PlacedTiles
    words: list[str]
    points: int
    total: int
    rack: list[str] | None = Field(description="Null while the rack is hidden from you.")
    ruling: ChallengeRuling | None
    withdrawn: bool
    notes: list[str]


class SeatBase(View):
    """The fields of a player that both a game and a list of games show."""

    name: str
    kind: PersonKind | None
    rating: int | None
    rating_change: int | None
    score: int


class SeatView(SeatBase):
    clock: int = Field(description="Milliseconds left now. It is negative in overtime.")
    tiles: int = Field(description="How many tiles the player holds.")
    rack: list[str] | None = Field(description="Null while it is hidden from you. ? is a blank.")
    offer: PlayerOffer | None
    away: bool
    left: bool = Field(description="Whether the player is out of a game that the others continue.")


class GameView(View):
    """A game as one viewer may see it."""

    id: str
    version: int = Field(description="Goes up with each turn.")
    revision: int = Field(description="Goes up with any change.")
    live: bool
    how: GameEnding | None = Field(description="How the game ended.")
    winners: list[int]
    rated: bool
    word_list: str
    rules: RulesView
    players: list[SeatView]
    you: int | None = Field(description="Your seat, or null if you are watching.")
    on_turn: int
    paused: bool
    clock_runs: bool
    allowance: int = Field(description="Milliseconds left of this move's days, before the bank.")
    awaiting_acceptance: bool
    ends_in: int | None = Field(description="Milliseconds until an absence or a wait times out.")
    challengeable: list[str] = Field(description="The words that you may challenge now.")
    scoreless_turns: int
    board: BoardTiles
    bag: int
    unseen: list[str] = Field(description="The tiles that are not on the board or on your rack.")
    cgp: str | None = Field(description="The position, when it is your turn.")
    sheet: list[ScoreLineView]
    rematch: str | None


class ChatMessageView(View):
    id: int
    name: str
    room: Literal["players", "spectators"]
    text: str
    made: datetime


class GameUpdate(View):
    """A message on a game's socket."""

    game: GameView
    chat: list[ChatMessageView]  # only the messages that have not been sent yet


class SeatSummary(SeatBase):
    result: float | None  # 1 for a win, a share of 1 for a tie, and 0 for a loss
    you: bool
    on_turn: bool


class GameSummary(View):
    id: str
    live: bool
    how: GameEnding | None
    rated: bool
    played_here: bool
    word_list: str
    event: str
    round: str
    date: str  # empty if it is not known
    reviewed: bool
    ends_in: int | None = Field(description="Milliseconds to the deadline, in your lobby's games.")
    players: list[SeatSummary]

    @property
    def is_your_turn(self) -> bool:
        return any(player.you and player.on_turn for player in self.players)


class GamePage(View):
    games: list[GameSummary]
    total: int


class SeekView(View):
    """An offer of a game. The name, kind and rating are those of the person who made it."""

    id: str
    name: str
    kind: PersonKind
    rating: int | None
    yours: bool
    listed: bool
    terms: GameTerms
    design: str | None  # the design's name
    robots: list[str]  # the robots' levels
    joined: list[str]  # the people who have taken a seat, and are waiting for more players
    you_joined: bool
    game: str | None  # the game's id, once every seat is taken


class LobbyView(View):
    seeks: list[SeekView]
    your_games: list[GameSummary]
    other_games: list[GameSummary]


class SiteRatingView(View):
    name: str
    kind: PersonKind
    rating: int | None
    deviation: int
    provisional: bool
    rated_games: int


class PlayerProfile(SiteRatingView):
    joined: datetime
    wins: int
    ties: int
    losses: int
    average: float | None
    high_game: int | None
    ratings: list[int]  # the rating before the latest rated games, and then after each of them


class RobotLevelView(View):
    name: str
    about: str


class RuleSetView(RulesBase):
    title: str
    about: str


class GameOptions(View):
    levels: list[RobotLevelView]
    rule_sets: list[RuleSetView]
    challenge_rules: dict[str, str]
    word_lists: list[WordListView]
    tile_sets: list[str]
