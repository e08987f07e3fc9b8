"""Works out what the hall's scoreboard shows for each player."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tilewright.reports.page import Cell
from tilewright.site.core.page_cache import VersionedCache
from tilewright.site.core.people import Person
from tilewright.site.hall.schemas import HallDivision, HallView, ScoreboardDivision, ScoreboardLine
from tilewright.site.tournaments.public_reports import PublicReports
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament import prizes, stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame, Prize, Ranking
from tilewright.tournament.pages.common import PageScope, bye_label, result_cell
from tilewright.tournament.standings import EventStanding, standings
from tilewright.wording import format_record, format_wins, signed


@dataclass(eq=False)
class ScoreboardService:
    _reports: PublicReports
    _store: TournamentStore

    def __post_init__(self) -> None:
        self._cache = VersionedCache[list[ScoreboardDivision]]()

    def hall(self, viewer: Person | None, id: str) -> HallView:
        view, event = self._reports.view(viewer, id), self._store.get(id).event
        divisions = [HallDivision(id=x.id, name=x.name) for x in event.all_divisions()]
        logo = self._reports.attachments(view).logo
        return HallView(name=view.name, logo=logo, divisions=divisions)

    def scoreboard(self, viewer: Person | None, id: str) -> list[ScoreboardDivision]:
        view, snapshot = self._reports.view(viewer, id), self._store.get(id)

        def make() -> list[ScoreboardDivision]:
            event, photos = snapshot.event, self._reports.attachments(view).photos
            return [_division(event, division, photos) for division in event.all_divisions()]

        return self._cache.get(id, (snapshot.version, view.attachments), make)


def _division(event: Event, division: Division, photos: Mapping[int, str]) -> ScoreboardDivision:
    played, winners = stage.last_played(event, division), _prize_winners(event, division)
    lines = []
    for place, line in enumerate(standings(event, division, played), 1):
        id, games = line.player.id, event.games_of(line.player.id)
        last = next((x for x in reversed(games) if x.round <= played and not x.pending), None)
        coming = next((x for x in games if x.round > (last.round if last else 0)), None)
        result = result_cell(last, id) if last else Cell("")
        away = line.player.absence(played + 1)
        if has_left := bool(away and away.back is None and not (coming and coming.pending)):
            coming = None
        # During round 1, all who are still playing share a place, and would share its prize.
        prize = winners.get(id) if last else None
        shown = ScoreboardLine(
            player=id,
            place=line.rank if played else place,
            name=line.player.name,
            photo=photos.get(id, ""),
            record=format_record(line.wins, line.losses),
            spread=signed(line.spread),
            points=_points(line, event.settings.ranking),
            prize=prizes.prize_title(prize) if prize else "",
            has_place_prize=prize is not None and prize.kind == "place",
            last_result=result.text,
            last_tone=result.tone,
            last_opponent=_opponent(event, last, id),
            next_round=coming.round if coming else None,
            next_opponent="Withdrawn" if has_left else _opponent(event, coming, id),
            next_board=(coming.board or None) if coming else None,
        )
        lines.append(shown)
    title = PageScope(event, division).heading(_progress(event, division, played))
    return ScoreboardDivision(id=division.id, title=title, lines=lines)


def _progress(event: Event, division: Division, played: int) -> str:
    if not played:
        return "before round 1"
    round = stage.round_name(division, played)
    return f"{round} so far" if stage.pending_games(event, division, played) else f"after {round}"


def _prize_winners(event: Event, division: Division) -> dict[int, Prize]:
    """Return the place or class prize of each player who would win one as things stand."""
    by_rank = tuple(x for x in prizes.prizes_of(event, division) if x.kind in ("place", "class"))
    awards = prizes.prize_awards(event, replace(division, prizes=by_rank)) if by_rank else []
    return {
        player.id: award.prize
        for award in sorted(awards, key=lambda x: (x.prize.kind == "place", -x.prize.place))
        for player, _ in award.winners
    }


def _opponent(event: Event, game: EventGame | None, player: int) -> str:
    if game is None:
        return ""
    opponent = game.opponent(player)
    return f"v {event.players[opponent].name}" if opponent else bye_label(event, game)


def _points(line: EventStanding, ranking: Ranking) -> str:
    match ranking:
        case "credits":
            return f"{format_wins(line.credits)} credits"
        case "score" | "high-score":
            return f"{line.total:,} points"
        case "opponents":
            return f"{format_wins(line.opponents_wins)} opp. wins"
    return ""
