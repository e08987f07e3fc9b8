"""A game whose racks are dealt again tells nothing of the old ones, and can go on."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from tilewright import Game, Rules
from tilewright.game import events as ev
from tilewright.game.redeal import redeal_hidden_tiles
from tilewright.game.saved_games import event_to_dict, game_from_dict, header_to_dict


def dealt_again(started, events, seats, seed):
    state = Game._from_events(started, events)._state
    new = list(chain.from_iterable(redeal_hidden_tiles(state, events, seats, Random(seed))))
    return game_from_dict(header_to_dict(started) | {"events": list(map(event_to_dict, new))})


def told(events):
    return [x for x in events if not isinstance(x, ev.Held) or x.tiles]


@pytest.mark.parametrize("players", [2, 3])
def test_at_every_turn_of_a_game_with_exchanges_and_phonies(engine, players):
    game = Game(["Ada", "Bo", "Cy"][:players], rules=Rules(challenge="double"), seed=players)
    chance, hidden, withdrawn = Random(1), range(1, players), 0
    while not game.over and game._state.went_out is None:
        true, started = game._state, game._state.started
        state, events = dealt_again(started, game._events, hidden, 1)
        assert (state.board, state.scores, state.on_turn) == (true.board, true.scores, true.on_turn)
        assert state.racks[0] == true.racks[0] and state.exposed == true.exposed
        assert [*map(len, state.racks)] == [*map(len, true.racks)]
        assert not any(
            Counter(new.rack) - Counter(old.rack)
            for new, old in zip(state.sheet, true.sheet, strict=True)
        )
        # The result is the same whatever the hidden tiles were, so it can tell nothing of them.
        other = dealt_again(started, game._events, hidden, 2)[1]
        assert told(dealt_again(started, other, hidden, 1)[1]) == told(events)
        if last := true.last_play:
            undone = [x.after(ev.Withdrawn(last.played.seat, 0)) for x in (state, true)]
            undone[0].position(open_racks=True).check()
            assert [*map(len, undone[0].racks)] == [*map(len, undone[1].racks)]
            again = dealt_again(started, other, hidden, 3)[0].after(
                ev.Withdrawn(last.played.seat, 0)
            )
            assert [*map(len, again.racks)] == [*map(len, undone[1].racks)]
        if last and chance.random() < 0.2:
            game._events = (*game._events, ev.Withdrawn(last.played.seat, -last.played.score))
            game, withdrawn = Game._from_events(started, game._events), withdrawn + 1
        elif len(true.bag) > 7 and chance.random() < 0.2:
            game.play("-" + "".join(true.racks[true.on_turn][:3]))
        else:
            game.play(engine.best(game.position()).move)
    assert withdrawn and len(game._state.bag) == 0
