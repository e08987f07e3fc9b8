"""Runs events through the director's own functions."""

import random
from itertools import product
from string import ascii_lowercase

from tilewright import InputError
from tilewright.tournament import stage
from tilewright.tournament.director import (
    attendance,
    event_setup,
    manual_pairing,
    registration,
    results,
    rounds,
)
from tilewright.tournament.director.pairing_inputs import pairing_field
from tilewright.tournament.director.undo import undo_action
from tilewright.tournament.event import Event
from tilewright.tournament.models import EventSettings, RoundPlan
from tilewright.tournament.roster import RosterEntry
from tilewright.tournament.standings import standings

NAMES = [f"Player, {''.join(x).title()}" for x in product(ascii_lowercase, repeat=2)]


class Run:
    """Players are known by their seeds, from 1."""

    def __init__(self, count, length=0, step="swiss", *, teams="", seed=1, **settings):
        self.event, self.actions, self.chance = Event(), [], random.Random(seed)
        self.keep(
            event_setup.create_event(EventSettings(**{"gibson": False, "seed": seed} | settings))
        )
        roster = [
            RosterEntry(NAMES[n], 2000 - 5 * n, team=teams[n % len(teams)] if teams else "")
            for n in range(count)
        ]
        self.do(registration.enter_players, roster)
        self.set(schedule=(RoundPlan(step) if isinstance(step, str) else step,) * length)

    def keep(self, action):
        self.event = self.event.after(action)
        self.actions.append(action)
        return action

    def do(self, what, *given, **more):
        return self.keep(what(self.event, *given, **more))

    def undo(self, number=None):
        return self.do(undo_action, self.actions, number or len(self.actions))

    @property
    def division(self):
        return self.event.all_divisions()[0]

    def set(self, **changes):
        return self.do(event_setup.change_division, self.division, changes)

    def __getitem__(self, seed):
        return self.event.field(self.division)[seed - 1]

    def seed(self, id):
        return self.event.numbers(self.division)[id]

    def pair(self, step=None):
        """Returns the pairs of the round that was due, by seed."""
        round = stage.next_to_pair(self.event, self.division)
        self.do(
            rounds.pair_next_round,
            self.division,
            RoundPlan(step) if isinstance(step, str) else step,
            sure=True,
        )
        return self.pairs(round)

    def games(self, round):
        return self.event.games(self.division, round)

    def pairs(self, round):
        return sorted(tuple(sorted(map(self.seed, x.players))) for x in self.games(round))

    def meet(self, round, one, other=None, **more):
        return self.do(manual_pairing.pair_by_hand, round, self[one], other and self[other], **more)

    def score(self, round, seed, score, against, **more):
        result = results.ScoreEntry(round, self[seed], score, against, **more)
        return self.do(results.enter_score, result, replacing=None, sure=True)

    def given(self, *played):
        """Each round is its games, as (winner, loser, margin)."""
        for games in played:
            round = stage.current_round(self.event, self.division)
            for winner, loser, margin in games:
                self.meet(round, winner, loser)
                self.score(round, winner, 300 + margin, 300)
        return self

    def play(self, round=None):
        round = round or stage.current_round(self.event, self.division)
        for game in stage.pending_games(self.event, self.division, round):
            scores = (self.chance.randrange(300, 500, 5) for _ in "ab")
            self.score(round, self.seed(game.players[0]), *scores)

    def finish(self, last=None):
        for round in range(1, (last or len(self.division.schedule)) + 1):
            if stage.next_to_pair(self.event, self.division) == round:
                self.pair()
            self.play(round)
        return self

    def table(self, through=None):
        lines = standings(self.event, self.division, through)
        return [(self.seed(x.player.id), x.wins, x.losses, x.spread) for x in lines]

    def field(self, step=None):
        round = stage.next_to_pair(self.event, self.division)
        return pairing_field(self.event, self.division, round, round - 1, step or RoundPlan())[0]

    def meddle(self):
        """One of the things that happen in a real room, if it can be done."""
        chance, now = self.chance, stage.current_round(self.event, self.division)
        count = len(self.event.field(self.division))
        one, past = self[chance.randint(1, count)], chance.randint(1, now)
        deeds = [
            lambda: self.score(past, self.seed(one.id), chance.randint(300, 500), 400),
            lambda: self.do(attendance.withdraw, one),
            lambda: self.do(attendance.withdraw, one, now, now + chance.randint(1, 2), 0),
            lambda: self.do(attendance.bring_back, one),
            lambda: self.do(results.forfeit, past, one, sure=True),
            lambda: self.do(results.penalise, past, one, chance.randint(1, 60)),
            lambda: self.do(
                registration.enter_players, [RosterEntry(NAMES[len(self.actions) + 100], 1500)]
            ),
        ]
        try:
            chance.choice(deeds)()
        except InputError:
            return


def every_pairing(players):
    """Each way to pair them all off, with one left alone if they are odd."""
    players = list(players)
    if len(players) % 2:
        for one in players:
            yield from ([(one,), *x] for x in every_pairing(y for y in players if y is not one))
    elif not players:
        yield []
    for other in players[1:] if len(players) % 2 == 0 else ():
        rest = [one for one in players[1:] if one is not other]
        yield from ([(players[0], other), *x] for x in every_pairing(rest))
