"""The desk's commands for pairings and results."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.site.core.schemas import Label
from tilewright.site.tournaments.commands.base import DeskCommand
from tilewright.site.tournaments.commands.settings import RoundPlanRequest
from tilewright.site.tournaments.record_models import Count
from tilewright.site.tournaments.schemas import Number, Points, RoundNumber
from tilewright.tournament.director import manual_pairing, results, rounds
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_division, get_player
from tilewright.tournament.models import EventPlayer


class PairCommand(DeskCommand):
    action: Literal["pair"]
    division: Number
    round: RoundNumber
    plan: Annotated[RoundPlanRequest | None, Field(description="Overrides the schedule.")] = None

    def to_action(self, event: Event) -> Action:
        division = get_division(event, self.division)
        plan = self.plan.to_plan() if self.plan else None
        return rounds.pair_next_round(event, division, plan, round=self.round, sure=self.sure)


class UnpairCommand(DeskCommand):
    action: Literal["unpair"]
    division: Number
    round: RoundNumber
    player: Annotated[Number | None, Field(description="Unpair only this player's game.")] = None

    def to_action(self, event: Event) -> Action:
        player = get_player(event, self.player) if self.player else None
        division = get_division(event, self.division)
        return manual_pairing.unpair(event, division, self.round, player, sure=self.sure)


class GameCommand(DeskCommand):
    """A command about the game that one player has in a round."""

    round: RoundNumber
    player: Number

    def _player(self, event: Event) -> EventPlayer:
        return get_player(event, self.player)


class MeetCommand(GameCommand):
    action: Literal["meet"]
    opponent: Annotated[Number | None, Field(description="Null gives the bye.")]

    def to_action(self, event: Event) -> Action:
        other = get_player(event, self.opponent) if self.opponent else None
        player = self._player(event)
        return manual_pairing.pair_by_hand(event, self.round, player, other, sure=self.sure)


class RearrangeCommand(GameCommand):
    action: Literal["rearrange"]
    starts: bool = False
    board: Count = 0

    def to_action(self, event: Event) -> Action:
        player = self._player(event)
        starter = player if self.starts else None
        return manual_pairing.set_starter_or_board(event, self.round, starter, player, self.board)


class ScoreCommand(GameCommand):
    for_assistants = True
    action: Literal["score"]
    opponent: Number | None = None
    score: Points
    against: Points
    spread: Annotated[Points | None, Field(description="Checked against the scores.")] = None
    word: Annotated[Label, Field(description="A high word, as QUIZZED 118; - deletes it.")] = ""
    their_word: Label = ""
    replacing: list[Points] = Field([], max_length=2, description="The two scores to correct.")
    replacing_words: tuple[Label, Label] | None = Field(
        None, description="The two high words that you saw. If null, `replacing` covers any."
    )
    check_repeat: bool = Field(False, description="Question a repeat of the player's last scores.")

    def to_action(self, event: Event) -> Action:
        details = self.opponent, self.spread, (self.word, self.their_word), self.replacing_words
        player = self._player(event)
        result = results.ScoreEntry(self.round, player, self.score, self.against, *details)
        action = results.enter_score(event, result, replacing=self.replacing, sure=self.sure)
        if self.check_repeat and not self.sure:
            results.check_not_repeated(event, result)
        return action


class ClearCommand(GameCommand):
    for_assistants = True
    action: Literal["clear"]

    def to_action(self, event: Event) -> Action:
        return results.clear_result(event, self.round, self._player(event))


class ForfeitCommand(GameCommand):
    action: Literal["forfeit"]

    def to_action(self, event: Event) -> Action:
        return results.forfeit(event, self.round, self._player(event), sure=self.sure)


class AwardCommand(GameCommand):
    action: Literal["award"]
    result: Literal["win", "loss", "tie", "nothing"]
    spread: Points

    def to_action(self, event: Event) -> Action:
        kind = results.KINDS_BY_OUTCOME[self.result]
        return results.award_round(event, self.round, self._player(event), kind, self.spread)


class PenaltyCommand(GameCommand):
    action: Literal["penalty"]
    points: Annotated[Points, Field(description="Taken off their spread; 0 lifts the penalty.")]

    def to_action(self, event: Event) -> Action:
        return results.penalise(event, self.round, self._player(event), self.points)
