import pytest
from helpers import written

from tilewright import InputError, MalformedError, NotFoundError, Position, Rules

COUNTRIES = {
    ("double", "North American"): "Canada, Israel, Mexico, Thailand, United States",
    ("10-once", "Collins"): "Nigeria, Sweden",
    ("5-a-word", "Collins"): "India, Tel Aviv, Japan, Kenya, Malaysia, Malta, Netherlands, "
    "New Zealand, Pakistan, Romania, Singapore, Sri Lanka, Zambia",
    ("5-once", "Collins"): "South Africa",
    ("single", "Collins"): "Australia, Bahrain, Ireland, Philippines, United Kingdom",
    ("single", "OSW"): "Gibraltar",
}
UNRECORDED = (
    "Bermuda, Ghana, Hong Kong, Kuwait, Oman, Qatar, Saudi Arabia, Trinidad, United Arab Emirates"
)


def test_every_country_has_its_challenge_rule_and_word_list():
    for expected, names in COUNTRIES.items():
        for rules in map(Rules.load, names.split(", ")):
            assert (rules.challenge, rules.word_list) == expected, rules.name
    for rules in map(Rules.load, UNRECORDED.split(", ")):
        assert "not recorded" in rules.about


def test_a_users_rules_build_on_others_and_find_files_beside_them(tmp_path):
    written(tmp_path, "tiny.txt", "0, 1\n-'\n# \n")
    rules = Rules.load(
        written(
            tmp_path, "club.toml", 'based_on = "uk"\nChallenge = "First free"\nboard = "tiny.txt"'
        )
    )
    assert (rules.name, rules.challenge, rules.going_out) == (
        "club",
        "first-free",
        "add-and-deduct",
    )
    assert (rules.board.rows, str(rules.board.start)) == (("-'", "#."), "B1")


def test_rules_in_the_users_folder_have_a_name(home):
    (home / "rules").mkdir(parents=True)
    written(home / "rules", "Tuesday.toml", "minutes = 15")
    assert Rules.load("tuesday").minutes == 15


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('minutes = 5\nchallenge = "quadruple"', "line 2: challenge cannot be 'quadruple'"),
        ("\n\nminuets = 5", "line 3: 'minuets' is not a setting"),
        ('minutes = "ten"', "line 1: minutes is 'ten', but must be a whole number"),
        ("minutes = true", "whole number"),
        ("scoreless_turns = 0", "from 2 to 100"),
        ("minutes = 5\nties = stand\n", "line 2: this is not valid TOML"),
        ('based_on = "bad.toml"', "circle"),
        ("a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=range(8),
)
def test_bad_rules_are_refused_with_their_line(tmp_path, text, cause):
    with pytest.raises(MalformedError, match=rf"bad\.toml.*{cause}"):
        Rules.load(written(tmp_path, "bad.toml", text))


def test_the_large_board_brings_its_tiles_unless_others_are_chosen():
    assert Rules.load(board="super").tiles.size == 200
    english = Rules.load(board="super", tiles="english")
    assert Position.from_cgp("/".join(["21"] * 21) + " / 0/0 0", rules=english).bag == 86


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(NotFoundError, match="Did you mean kenya"):
        Rules.load("kenia")


@pytest.mark.parametrize(
    "setting", ['Going-Out = "twice"', "minutes = -1", "minuts = 5", 'tiles = "klingon"']
)
def test_a_bad_setting_is_reported_with_its_own_line(tmp_path, setting):
    path = written(tmp_path, "club.toml", f'based_on = "uk"\n\n{setting}\nbingo_bonus = 40\n')
    with pytest.raises(InputError) as refused:
        Rules.load(path)
    assert (refused.value.source, refused.value.line) == (str(path), 3)
