"""Any command, told by its `action`."""

from typing import Annotated

from pydantic import Field

from tilewright.site.tournaments.commands import players, rounds, set_up

AnyCommand = Annotated[
    rounds.Score
    | rounds.Clear
    | rounds.Forfeit
    | rounds.Award
    | rounds.Penalty
    | rounds.Pair
    | rounds.Unpair
    | rounds.Meet
    | rounds.Rearrange
    | players.Enter
    | players.ChangePlayer
    | players.RemovePlayer
    | players.CheckIn
    | players.CloseCheckIn
    | players.Split
    | players.Classes
    | players.Withdraw
    | players.BringBack
    | set_up.ChangeSettings
    | set_up.AddDivision
    | set_up.RemoveDivision
    | set_up.ChangeDivision
    | set_up.Undo,
    Field(discriminator="action"),
]
