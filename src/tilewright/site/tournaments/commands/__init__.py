"""The commands that an event's staff can send. Each is a request that becomes one logged action."""

from typing import Annotated

from pydantic import Field

from tilewright.site.tournaments.commands import players, rounds, settings

AnyCommand = Annotated[
    rounds.ScoreCommand
    | rounds.ClearCommand
    | rounds.ForfeitCommand
    | rounds.AwardCommand
    | rounds.PenaltyCommand
    | rounds.PairCommand
    | rounds.UnpairCommand
    | rounds.MeetCommand
    | rounds.RearrangeCommand
    | players.EnterCommand
    | players.ChangePlayerCommand
    | players.RemovePlayerCommand
    | players.CheckInCommand
    | players.CloseCheckInCommand
    | players.SplitCommand
    | players.ClassesCommand
    | players.WithdrawCommand
    | players.ReturnCommand
    | settings.SettingsCommand
    | settings.AddDivisionCommand
    | settings.RemoveDivisionCommand
    | settings.ChangeDivisionCommand
    | settings.UndoCommand,
    Field(discriminator="action"),
]
