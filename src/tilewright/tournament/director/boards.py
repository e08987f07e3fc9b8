"""Chooses the boards of a round's new games."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame


class FreeBoards:
    """Hands out a round's free boards. Each division's follow those of the division before it."""

    def __init__(
        self, event: Event, division: Division, round: int, games: Sequence[EventGame]
    ) -> None:
        earlier = [other for other in event.all_divisions() if other.id < division.id]
        taken = {game.board for game in event.seats(round).values()}
        taken |= {player.board for player in event.players.values() if not player.absence(round)}
        start = 1 + sum(len(event.field(other)) // 2 for other in earlier)
        self._event, self._kept = event, dict[EventGame, int]()
        self._free = (board for board in count(start) if board not in taken)
        if event.settings.stay_at_boards and event.settings.last_break(round) != round - 1:
            movable = [x for x in games if x.kind == "game" and not self._has_fixed_board(x)]
            for game in movable:
                wanted = [start] if game is games[0] else []  # the top game has the top board
                for board in (*wanted, *self._last_boards(game)):
                    if board >= start and board not in taken:
                        self._kept[game] = board
                        taken.add(board)
                        break

    def seat(self, game: EventGame) -> EventGame:
        """Return a game with its board. The caller must add it to the event before the next."""
        event = self._event
        staying = [event.players[id] for id in game.players if event.players[id].board]
        if not staying:
            return replace(game, board=self._kept.get(game) or next(self._free))
        kept, *moved = sorted(staying, key=lambda player: player.board)
        if any(other.board == kept.board for other in event.seats(game.round).values()):
            note = f" Board {kept.board}, where {kept.name} stays, is taken."
            return replace(game, board=next(self._free), reason=game.reason + note)
        note = "".join(f" Both have fixed boards, so {player.name} must move." for player in moved)
        return replace(game, board=kept.board, reason=game.reason + note)

    def _has_fixed_board(self, game: EventGame) -> bool:
        return any(self._event.players[id].board for id in game.players)

    def _last_boards(self, game: EventGame) -> list[int]:
        """Return the players' boards in the round before, starting with that of one who won."""
        seats = self._event.seats(game.round - 1)

        def has_won(id: int) -> bool:
            return seats[id].played and seats[id].scores_for(id)[0] > min(seats[id].scores)

        seated = [id for id in game.players if id in seats]
        return [seats[id].board for id in sorted(seated, key=has_won, reverse=True)]
