import base64
import json
import re

import pytest
from helpers import ask, written

from tilewright import Game, IllegalError, MalformedError

PLAYERS = [{"nickname": "ann", "real_name": "Ann Lee"}, {"nickname": "bo"}]
TYPES = ["TILE_PLACEMENT_MOVE", "PHONY_TILES_RETURNED", "PASS", "CHALLENGE_BONUS", "EXCHANGE"]
TYPES += ["END_RACK_PTS", "TIME_PENALTY", "END_RACK_PENALTY", "UNSUCCESSFUL_CHALLENGE_TURN_LOSS"]
CAT = {"rack": "ACHIRST", "row": 7, "column": 6, "played_tiles": "CAT", "score": 10}
EVENTS = [
    CAT | {"cumulative": 10, "position": "8G", "note": "#ended resigned 2"},
    {"type": 3, "rack": "EHIRSTU", "bonus": 5, "cumulative": 15},
    {"player_index": 1, "rack": "?DEGOUW", "row": 6, "column": 7, "direction": 1}
    | {"played_tiles": "W.g", "score": 5, "cumulative": 5},
    {"type": 1, "player_index": 1, "rack": "?DEGOUW", "lost_score": 5},
    {"type": 4, "rack": "EHIRSTU", "exchanged": "HU", "cumulative": 15},
    {"type": 8, "player_index": 1, "rack": "?DEGOUW"},
    {"type": 7, "rack": "EEIIRST", "lost_score": 7, "cumulative": 8},
    {"type": 7, "player_index": 1, "rack": "?DEGOUW", "lost_score": 11, "cumulative": -11},
    {"type": 6, "player_index": 1, "lost_score": 10, "cumulative": -21},
]
SAME_IN_GCG = """#player1 ann Ann Lee
#player2 bo bo
#lexicon NWL23
>ann: ACHIRST 8G CAT +10 10
#note #ended resigned 2
>ann: EHIRSTU (challenge) +5 15
>bo: ?DEGOUW H7 W.g +5 5
>bo: ?DEGOUW -- -5 0
>ann: EHIRSTU -HU +0 15
>bo: ?DEGOUW - +0 0
#note #unsuccessful-challenge
>ann: EEIIRST (EEIIRST) -7 8
>bo: ?DEGOUW (?DEGOUW) -11 -11
>bo: (time) -10 -21
"""


def history(events=EVENTS, **more):
    return {"players": PLAYERS, "events": events, "lexicon": "NWL23"} | more


def numbered(text, version=2, letters="ABCDEFGHIJKLMNOPQRSTUVWXYZ"):
    def number(tile):
        plain = letters.find(tile.upper()) + 1
        return (256 - plain if version == 1 else 128 + plain) if tile.islower() else plain

    return base64.b64encode(bytes(map(number, text))).decode()


def document(events=EVENTS, version=2, **more):
    def in_numbers(event):
        spelled = event.keys() & {"rack", "played_tiles", "exchanged"}
        return event | {key: numbered(event[key], version) for key in spelled}

    return history(list(map(in_numbers, events)), version=version, racks=["", ""]) | more


def in_camel_case(game):
    """As Woogles' API sends it, with the kinds of event by name."""
    text = re.sub(r'"type": (\d)', lambda x: f'"type": "{TYPES[int(x[1])]}"', json.dumps(game))
    return re.sub(r"(?<=[a-z])_([a-z])", lambda found: found[1].upper(), text)


@pytest.fixture
def read(tmp_path):
    def read(game):
        content = game if isinstance(game, str | bytes) else json.dumps(game)
        return Game.read(written(tmp_path, "game.json", content))

    return read


@pytest.mark.parametrize(
    "game",
    [
        history(),
        in_camel_case({"history": history(final_scores=[8, -21], play_state="GAME_OVER")}),
        json.dumps(history(), indent=1).encode("utf-16"),
        [history()],
        json.dumps(history()).replace(": 10,", ": 10.0,").replace(": 5,", ': "5",'),
        document(),
        document(version=1),
        in_camel_case({"document": document(current_scores=[8, -21])}),
        {"gcg": SAME_IN_GCG},
    ],
    ids=range(9),
)
def test_each_form_gives_the_game_that_its_gcg_gives(read, game):
    found = read(game)
    assert found._state == read(SAME_IN_GCG)._state
    assert (found.scores, found.winners, found.warnings) == ((8, -21), (0,), ())


def test_an_older_history_names_the_player_of_each_event(read):
    game = read(history([CAT | {"nickname": "bo"}], second_went_first=True))
    assert (game.scores, game.warnings) == ((0, 10), ())


def test_an_unfinished_game_keeps_its_racks(read):
    assert read(history([CAT], last_known_racks=["HIRSEEU", ""])).racks == ("EEHIRSU", "")
    assert read(document([CAT], racks=["", numbered("QZ?")])).racks == ("HIRS", "?QZ")


def test_the_pass_that_accepts_the_last_play_is_no_turn(read):
    closing = [{"type": 2, "player_index": 1, "rack": "Q"}, {"type": 5, "rack": "Q"}]
    closing[1]["end_rack_points"] = 20
    game = read(history([CAT, *closing]))
    assert (game.scores, len(game.turns), game.over) == ((30, 0), 1, True)


@pytest.mark.parametrize(
    ("game", "how", "winners"),
    [
        (history([CAT], play_state=2, winner=1), "resigned", (1,)),
        (history([CAT], play_state=2), "resigned", (0,)),
        (history([CAT], play_state=2, challenge_rule="TRIPLE"), "challenge", (0,)),
        (history([CAT, {"type": 6, "lost_score": 1}], play_state=2, winner=1), "out-of-time", (1,)),
        (document([CAT, {"type": 10}], play_state=2, end_reason=1, winner=1), "out-of-time", (1,)),
        (document([CAT, {"type": 11}], play_state=2, end_reason=4, winner=1), "resigned", (1,)),
    ],
)
def test_a_forfeit_goes_to_the_winner_that_the_file_names(read, game, how, winners):
    ended = read(game)._state.ended
    assert (ended.how, ended.winners) == (how, winners)


@pytest.mark.parametrize(
    ("version", "letters"),
    [(2, "ABCDEFGHIJKLMNOPQRSTUVWXYÜZÆÄØÖÅ"), (1, "AÄBCDEFGHIJKLMNOÖPQRSTUÜVWXYZÆØÅ")],
)
def test_a_document_numbers_norwegian_tiles_by_its_version(read, version, letters):
    play = {"position": "8G", "played_tiles": numbered("SØt", version, letters), "score": 12}
    game = read(document([], version, lexicon="NSF23") | {"events": [play]})
    assert (str(game.turns[0].move), game.warnings) == ("8G SØt", ())


def test_what_does_not_add_up_is_named_by_its_event(read):
    assert read(history([CAT | {"score": 12}], final_scores=[400, 0])).warnings == (
        "the file gives the scores as 400 to 0, but its moves come to 12 to 0",
        "event 1: 8G CAT is recorded as 12, but scores 10",
    )


@pytest.mark.parametrize(
    ("game", "error", "message"),
    [
        ({"divisions": {"A": {"players": ["Ada", "Bo"]}}}, MalformedError, "JSON is not a game"),
        ({"players": ["Ada", "Bo"], "events": []}, MalformedError, "JSON is not a game"),
        ([1, 2], MalformedError, "JSON is not a game"),
        (json.dumps(history())[:-9], MalformedError, "not valid JSON"),
        (history([CAT, CAT | {"played_tiles": "DOG"}]), IllegalError, "event 2: G8 already holds"),
        (history([CAT | {"type": 99}]), MalformedError, "event 1: type cannot be"),
        (history([CAT | {"player_index": 2}]), MalformedError, "event 1: player_index"),
        (history([CAT | {"score": "ten"}]), MalformedError, "event 1: score is 'ten'"),
        (document() | {"events": [CAT]}, MalformedError, "event 1: .* no list of tiles"),
        (history(variant="wordsmog"), MalformedError, "variant 'wordsmog'"),
        (history(starting_cgp="15/3CAT9 A/B 0/0 0"), MalformedError, "starts from a position"),
        (history([{"type": 2}] * 5001), MalformedError, "at most 5,000 lines"),
    ],
    ids=range(12),
)
def test_other_json_is_refused_with_its_cause(read, game, error, message):
    with pytest.raises(error, match=rf"game\.json.*{message}"):
        read(game)


@pytest.mark.slow
def test_the_terminal_takes_it_wherever_it_takes_gcg(tmp_path):
    file = written(tmp_path, "game.json", json.dumps(history(EVENTS[:3], lexicon="")))
    assert [player["score"] for player in ask("replay", file)["players"]] == [15, 5]
    assert " ?DEGOUW/ 0/15 " in ask("diagram", file, "--turn", 2)["cgp"]
    assert len(ask("review", tmp_path, "--iterations", 5)["games"][0]["turns"]) == 2
