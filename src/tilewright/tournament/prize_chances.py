"""Estimates each player's chance of each prize, by simulating the rest of the event."""

from statistics import median

import numpy as np
from numpy.typing import NDArray

from tilewright.tournament import odds, stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, Prize, PrizeKind
from tilewright.tournament.pairing.cop_simulation import factor_places
from tilewright.tournament.prizes import best_feats, prizes_of
from tilewright.tournament.ratings import system_name
from tilewright.tournament.standings import final_result, standings

_MAX_RUNS, _MIN_RUNS, _MAX_GAMES = 20_000, 100, 4_000_000
_ABSP_SCALE = 12  # Elo points per point of an ABSP rating
_SIMULATED_FEATS: tuple[PrizeKind, ...] = ("high-win", "high-loss", "upset")

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


def prize_chances(event: Event, division: Division) -> tuple[dict[Prize, dict[int, float]], int]:
    """Return each prize's chances by player id, and the number of simulations that were run."""
    rest = _RemainingRounds(event, division)
    order = rest.final_order()
    prizes, chances = prizes_of(event, division), {}
    paid = [x.place - 1 for x in prizes if x.kind == "place" and x.place <= len(rest.table)]
    bands = np.array([line.player.band for line in rest.table])
    for prize in prizes:
        if prize.kind == "high-word":
            if prize.place == 1:
                chances[prize] = rest.high_word_chances()
            continue
        if prize.kind in rest.best:
            ranked = np.argsort(-rest.best[prize.kind], axis=1, kind="stable")
            eligible = np.take_along_axis(rest.best[prize.kind], ranked, axis=1) > 0
        else:
            ranked, eligible = order, np.ones(order.shape, np.bool)
            if prize.kind == "class":
                eligible = (bands == prize.band)[order]
                eligible[:, [] if event.settings.both_prizes else paid] = False
        winners = ranked[eligible & (eligible.cumsum(axis=1) == prize.place)]
        tally = np.bincount(winners, minlength=len(bands)) / rest.runs
        ids = (line.player.id for line in rest.table)
        chances[prize] = {id: float(share) for id, share in zip(ids, tally, strict=True) if share}
    return chances, rest.runs


class _RemainingRounds:
    """Simulates the remaining rounds, in arrays with a row per run and a column per player.

    Games that are already paired keep their players. Other rounds use factor pairing.
    """

    def __init__(self, event: Event, division: Division) -> None:
        self._event, self._division = event, division
        self._settings = event.settings_for(division.id)
        last = len(division.schedule) or stage.last_paired(event, division)
        rounds = range(stage.current_round(event, division), last + 1)
        self.table = table = standings(event, division, last)
        self._seats = {line.player.id: seat for seat, line in enumerate(table)}
        affordable = _MAX_GAMES // (len(table) * max(len(rounds), 4))
        self.runs = max(min(affordable, _MAX_RUNS), _MIN_RUNS)
        self._rng = np.random.default_rng(self._settings.seed)
        self._rows = np.arange(self.runs)[:, None]
        self._ratings = np.array([line.player.rating for line in table], float)
        usual = median([line.player.rating for line in table if line.player.rating] or [0])
        scale = _ABSP_SCALE if system_name(event, division) == "absp" else 1
        self._strengths = np.where(self._ratings > 0, self._ratings, usual) * scale
        self._wins, self._losses, self._spread, self._total, self._credits = (
            self._for_each_run([getattr(line, name) for line in table])
            for name in ("wins", "losses", "spread", "total", "credits")
        )
        self.best = {}
        for kind in _SIMULATED_FEATS:
            so_far = {feat.player.id: feat.points for feat in best_feats(event, division, kind)}
            self.best[kind] = self._for_each_run([so_far.get(id, 0) for id in self._seats])
        self._meetings: list[tuple[Indexes, Indexes]] = []
        for round in rounds:
            self._play_round(round, last - round + 1)

    def final_order(self) -> Indexes:
        """Return the players' indexes in each run, from first place to last."""
        tie_breaks = {"score": self._total, "spread": self._spread}
        match self._settings.ranking:
            case "high-score":
                keys = [-self._total]
            case "credits":
                keys = [-self._spread, -self._wins, -self._credits]
            case ranking:
                tie_break = tie_breaks[ranking] if ranking in tie_breaks else self._opponents_wins()
                keys = [-self._spread, -tie_break, self._losses, -self._wins]
        order = np.lexsort(keys, axis=1)
        if self._division.final and len(self.table) > 1:
            self._play_final(order)
        return order

    def high_word_chances(self) -> dict[int, float]:
        """Estimate who gets the high word, taking it as equally likely in every game."""
        shares = np.zeros(len(self.table))
        for sides in self._meetings:
            for side in sides:
                shares += np.bincount(side.ravel(), minlength=len(shares)) / self.runs
        for feat in best_feats(self._event, self._division, "high-word")[:1]:
            shares[self._seats[feat.player.id]] += sum(len(line.opponents) for line in self.table)
        return {id: float(shares[n] / shares.sum()) for id, n in self._seats.items() if shares[n]}

    def _for_each_run(self, values: list[float]) -> Floats:
        return np.tile(np.array(values, float), (self.runs, 1))

    def _play_round(self, round: int, left: int) -> None:
        event, division, seats = self._event, self._division, self._seats
        games = [x for x in stage.pending_games(event, division, round) if x.kind == "game"]
        fixed = np.array([[seats[id] for id in game.players] for game in games], np.intp)
        if games:
            self._play(round, *(np.tile(side, (self.runs, 1)) for side in fixed.T))
        for line in self.table:
            if (away := line.player.absence(round)) and line.player.id not in event.seats(round):
                self._sit_out(round, np.full((self.runs, 1), seats[line.player.id]), away.spread)
        free = np.array([seats[x.id] for x in stage.unpaired(event, division, round)], np.intp)
        order = free[np.argsort(-(self._wins * 1e6 + self._spread)[:, free], axis=1, kind="stable")]
        upper, lower = factor_places(len(free), left)
        if upper:
            self._play(round, order[:, upper], order[:, lower])
        if len(free) % 2 and not self._settings.bye_is_unplayed:
            self._sit_out(round, order[:, -1:], self._settings.bye_spread)

    def _sit_out(self, round: int, players: Indexes, spread: int) -> None:
        self._credit(round, players, spread)
        if self._settings.byes_in_total:
            self._total[self._rows, players] += spread

    def _margins(self, first: Indexes, second: Indexes) -> Floats:
        lead = np.clip(self._strengths[first] - self._strengths[second], -800, 800)
        luck = self._rng.normal(0, odds.MARGIN_DEVIATION, lead.shape)
        return np.asarray(lead * odds.MARGIN_PER_RATING_POINT + luck).round()

    def _play(self, round: int, first: Indexes, second: Indexes) -> None:
        rows, margins = self._rows, self._margins(first, second)
        totals = self._rng.normal(odds.MEAN_TOTAL, odds.TOTAL_DEVIATION, margins.shape)
        self._meetings.append((first, second))
        for ours, theirs, margin in ((first, second, margins), (second, first, -margins)):
            score, gap = (totals + margin) / 2, self._ratings[theirs] - self._ratings[ours]
            self._credit(round, ours, margin, tie=0.5)
            self._total[rows, ours] += score
            upset = gap * (margin > 0) * (self._ratings[ours] > 0)
            feats = score * (margin > 0), score * (margin < 0), upset
            for kind, points in zip(_SIMULATED_FEATS, feats, strict=True):
                self.best[kind][rows, ours] = np.maximum(self.best[kind][rows, ours], points)

    def _credit(self, round: int, players: Indexes, margin: Floats | int, tie: float = 0) -> None:
        settings, at = self._settings, (self._rows, players)
        cap = settings.spread_cap(round) or np.inf
        capped = np.clip(margin, -cap, cap)
        won = (capped > 0) + tie * (capped == 0)
        self._wins[at] += won
        self._losses[at] += (capped < 0) + tie * (capped == 0)
        self._spread[at] += capped
        tens = np.maximum(capped, 0) // 10
        self._credits[at] += settings.win_credits * won + settings.margin_credits * tens

    def _opponents_wins(self) -> Floats:
        sums, rows = np.zeros_like(self._wins), self._rows
        for seat, line in enumerate(self.table):
            sums[:, seat] = self._wins[:, [self._seats[id] for id in line.opponents]].sum(axis=1)
        for first, second in self._meetings:
            sums[rows, first] += self._wins[rows, second]
            sums[rows, second] += self._wins[rows, first]
        return sums

    def _play_final(self, order: Indexes) -> None:
        lead, left = np.zeros(self.runs), self._division.final
        if begun := final_result(self._event, self._division):
            ahead, behind = begun.players
            pair = [self._seats[ahead.player.id], self._seats[behind.player.id]]
            order[:] = pair + [seat for seat in order[0] if seat not in pair]
            lead += (ahead.wins - behind.wins) * 1e6 + ahead.spread
            left -= round(ahead.wins + ahead.losses)
        for _ in range(left):
            margins = self._margins(order[:, 0], order[:, 1])
            lead += np.sign(margins) * 1e6 + margins
        order[lead < 0, :2] = order[lead < 0, 1::-1]
