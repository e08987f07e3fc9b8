"""Commands about pairings and results."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.site.core.schemas import Label
from tilewright.site.tournaments.commands.base import Count, DeskCommand, Number, Points, Round
from tilewright.site.tournaments.commands.settings import RoundPlanRequest
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.tournament.director import manual_pairing, results, rounds
from tilewright.tournament.event import Action
from tilewright.tournament.lookup import get_division, get_player
from tilewright.tournament.models import EventPlayer


class PairCommand(DeskCommand):
    action: Literal["pair"]
    division: Number
    round: Round
    plan: Annotated[RoundPlanRequest | None, Field(description="In place of the schedule's.")] = (
        None
    )

    def decide(self, held: TournamentSnapshot) -> Action:
        division, step = get_division(held.event, self.division), self.plan and self.plan.step()
        return rounds.pair_next_round(
            held.event, division, step or None, round=self.round, sure=self.sure
        )


class UnpairCommand(DeskCommand):
    action: Literal["unpair"]
    division: Number
    round: Round
    player: Annotated[Number | None, Field(description="Only this one's game.")] = None

    def decide(self, held: TournamentSnapshot) -> Action:
        event = held.event
        player = get_player(event, self.player) if self.player else None
        division = get_division(event, self.division)
        return manual_pairing.unpair(event, division, self.round, player, sure=self.sure)


class GameCommand(DeskCommand):
    round: Round
    player: Number

    def who(self, held: TournamentSnapshot) -> EventPlayer:
        return get_player(held.event, self.player)


class MeetCommand(GameCommand):
    action: Literal["meet"]
    opponent: Annotated[Number | None, Field(description="Null gives the bye.")]

    def decide(self, held: TournamentSnapshot) -> Action:
        other = get_player(held.event, self.opponent) if self.opponent else None
        return manual_pairing.pair_by_hand(
            held.event, self.round, self.who(held), other, sure=self.sure
        )


class RearrangeCommand(GameCommand):
    action: Literal["rearrange"]
    starts: bool = False
    board: Count = 0

    def decide(self, held: TournamentSnapshot) -> Action:
        starter = self.who(held) if self.starts else None
        return manual_pairing.set_starter_or_board(
            held.event, self.round, starter, self.who(held), self.board
        )


class ScoreCommand(GameCommand):
    for_assistants = True
    action: Literal["score"]
    opponent: Number | None = None
    score: Points
    against: Points
    spread: Annotated[Points | None, Field(description="From the slip, as a check.")] = None
    word: Annotated[Label, Field(description="As QUIZZED 118. A dash takes one away.")] = ""
    their_word: Label = ""
    replacing: Annotated[
        list[Points], Field(max_length=2, description="The two scores that you mean to correct.")
    ] = []  # noqa: RUF012
    replacing_words: Annotated[
        tuple[Label, Label] | None,
        Field(description="The two high words that you saw. If null, `replacing` covers any."),
    ] = None
    check_repeat: Annotated[
        bool, Field(description="Question scores that are the same as in the player's last game.")
    ] = False

    def decide(self, held: TournamentSnapshot) -> Action:
        details = self.opponent, self.spread, (self.word, self.their_word), self.replacing_words
        result = results.ScoreEntry(self.round, self.who(held), self.score, self.against, *details)
        action = results.enter_score(held.event, result, replacing=self.replacing, sure=self.sure)
        if self.check_repeat and not self.sure:
            results.check_not_repeated(held.event, result)
        return action


class ClearCommand(GameCommand):
    for_assistants = True
    action: Literal["clear"]

    def decide(self, held: TournamentSnapshot) -> Action:
        return results.clear_result(held.event, self.round, self.who(held))


class ForfeitCommand(GameCommand):
    action: Literal["forfeit"]

    def decide(self, held: TournamentSnapshot) -> Action:
        return results.forfeit(held.event, self.round, self.who(held), sure=self.sure)


class AwardCommand(GameCommand):
    action: Literal["award"]
    result: Literal["win", "loss", "tie", "nothing"]
    spread: Points

    def decide(self, held: TournamentSnapshot) -> Action:
        kind = results.KINDS_BY_OUTCOME[self.result]
        return results.award_round(held.event, self.round, self.who(held), kind, self.spread)


class PenaltyCommand(GameCommand):
    action: Literal["penalty"]
    points: Annotated[Points, Field(description="Off their spread. 0 lifts it.")]

    def decide(self, held: TournamentSnapshot) -> Action:
        return results.penalise(held.event, self.round, self.who(held), self.points)
