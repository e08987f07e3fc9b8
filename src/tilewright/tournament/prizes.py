"""Works out who holds each prize, going by the results so far."""

from collections.abc import Iterator
from dataclasses import dataclass

from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame, EventPlayer, Prize, PrizeKind
from tilewright.tournament.standings import final_result, standings
from tilewright.wording import ordinal

FEAT_TITLES: dict[PrizeKind, str] = {
    "high-win": "High win",
    "high-loss": "High loss",
    "high-word": "High word",
    "upset": "Upset",
}


@dataclass(frozen=True)
class BestFeat:
    """A player's best win, loss, word or upset."""

    player: EventPlayer
    points: int
    detail: str


@dataclass(frozen=True)
class PrizeAward:
    prize: Prize
    winners: tuple[tuple[EventPlayer, str], ...]  # each winner (several may tie), with what won it


def prize_title(prize: Prize) -> str:
    if prize.kind == "place":
        return f"{ordinal(prize.place)} place"
    name = f"Class {prize.band}" if prize.kind == "class" else FEAT_TITLES[prize.kind]
    return name if prize.place == 1 else f"{name}, {ordinal(prize.place)}"


def prizes_of(event: Event, division: Division) -> tuple[Prize, ...]:
    """Return a division's prizes, or a default list with every kind if none have been set."""
    if division.prizes:
        return division.prizes
    field = event.field(division)
    paid = min(max(division.bands, default=0), len(field)) or min(max(len(field) // 4, 1), 3)
    places = [Prize("place", place) for place in range(1, paid + 1)]
    bands = sorted({player.band for player in field if player.band})
    return (*places, *(Prize("class", 1, band) for band in bands[1:]), *map(Prize, FEAT_TITLES))


def prize_awards(event: Event, division: Division) -> list[PrizeAward]:
    """Return each of a division's prizes with its winners so far."""
    table, prizes = standings(event, division), prizes_of(event, division)
    # These ranks take a place prize, which rules out a class prize.
    places = [] if event.settings.both_prizes else [x.place for x in prizes if x.kind == "place"]
    paid = {table[place - 1].rank for place in places if place <= len(table)}
    begun, awards = any(line.wins for line in table), []
    kinds = {prize.kind for prize in prizes} & FEAT_TITLES.keys()
    best = {kind: best_feats(event, division, kind) for kind in kinds}
    result = final_result(event, division)
    finalists = [line.player for line in result.players] if result and result.decided else []
    fates = dict(zip(finalists, (", and won the final", ", and lost the final"), strict=False))
    for prize in prizes:
        if prize.kind in best:
            ranked = [(-x.points, x.player, x.detail) for x in best[prize.kind]]
        else:
            eligible = table if begun else []
            if prize.kind != "place":
                in_class = (line for line in eligible if line.player.band == prize.band)
                eligible = [line for line in in_class if line.rank not in paid]
            ranked = [(x.rank, x.player, x.summary + fates.get(x.player, "")) for x in eligible]
        needed = ranked[prize.place - 1][0] if prize.place <= len(ranked) else None
        winners = tuple((player, what) for level, player, what in ranked if level == needed)
        awards.append(PrizeAward(prize, winners))
    return awards


def best_feats(event: Event, division: Division, kind: PrizeKind) -> list[BestFeat]:
    """Return each player's best win, loss, word or upset, highest first, ignoring any final."""
    best: dict[int, BestFeat] = {}
    for game in event.games_through(division, stage.last_paired(event, division)):
        if game.played and not stage.is_final(division, game.round):
            for player, points, what in _feats_in(event, game, kind):
                if player not in best or points > best[player].points:
                    opponent = event.players[game.opponent(player) or player].name
                    detail = f"{what} against {opponent} in round {game.round}"
                    best[player] = BestFeat(event.players[player], points, detail)
    return sorted(best.values(), key=lambda feat: -feat.points)


def _feats_in(event: Event, game: EventGame, kind: PrizeKind) -> Iterator[tuple[int, int, str]]:
    if kind == "high-word":
        yield from ((x.player, x.points, f"{x.word} for {x.points}") for x in game.words)
        return
    (low, loser), (high, winner) = sorted(zip(game.scores, game.players, strict=True))
    ours, theirs = event.players[winner].rating, event.players[loser].rating
    if high == low:
        return
    if kind == "high-win":
        yield winner, high, f"{high}–{low}"
    elif kind == "high-loss":
        yield loser, low, f"{low}–{high}"
    elif 0 < ours < theirs:
        yield winner, theirs - ours, f"{theirs - ours} rating points ({ours} to {theirs})"
