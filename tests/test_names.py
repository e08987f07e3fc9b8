"""When two spellings name one person."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright.names import NameIndex, is_same_person

ONE_PERSON = [
    ("Zoë Müller", "Zoe Muller"),
    ("Zoë Müller", "ZOE MUELLER"),
    ("Pat O'Neil", "Pat ONeil"),
    ("Pat O’Neil", "Pat O Neil"),
    ("Ife Okoro-Vane", "Ife Okoro Vane"),
    ("Cheah Siu Hean", "Siu Hean Cheah"),
    ("Quill, Ada", "ada_quill"),
    ("Łukasz Sørlie", "Lukasz Sorlie"),
    ("Åse Strauß", "Aase Strauss"),
    ("İpek Işık", "Ipek Isik"),
    ("Ian Mc Vey", "Ian McVey"),
    ("J. R. Quill", "J R Quill"),
]
TWO_PEOPLE = [
    ("Jo Smith", "Jo Smith (2)"),
    ("Player 1 2", "Player 12"),
    ("Jo Elson", "Joel Son"),
    ("Ann Lee", "Anne Lee"),
    ("Lê Văn Hùng", "Lê Văn Hưng"),
    ("Joel Marsh", "Jol Marsh"),
    ("Ada Quill", "Ada Quill Jr"),
    ("มานี ใจดี", "มานะ ใจดี"),
    ("राम सिंह", "रमा सिंह"),
    ("かと", "がと"),
]
ALIKE = [
    ("Ada Quill", "Ada Qiull"),
    ("Ada Quill", "A Quill"),
    ("Ada Quill", "Ada"),
    ("Christopher Lee", "Chris Lee"),
    ("Lê Văn Hùng", "Lê Văn Hưng"),
]
names = st.text("aeoAüöøå '-,.1b", max_size=7)


@pytest.mark.parametrize(("name", "other"), ONE_PERSON)
def test_accents_punctuation_and_order_do_not_make_another_person(name, other):
    assert NameIndex([(1, name), (2, "Someone Else")]).match(other) == [1]
    assert NameIndex([(1, other)]).match(name) == [1]
    assert NameIndex([(1, name), (2, other)]).alike_pairs() == [(1, 2)]


@pytest.mark.parametrize(("name", "other"), TWO_PEOPLE)
def test_other_differences_do(name, other):
    assert NameIndex([(1, name)]).match(other) == []


@pytest.mark.parametrize(("name", "other"), ALIKE)
def test_a_typo_or_a_shortening_is_offered_but_not_matched(name, other):
    index = NameIndex([(1, name), (2, "Someone Else")])
    assert (index.match(other), index.alike(other)) == ([], [1])


def test_numbered_players_are_not_offered_as_one():
    assert NameIndex((n, f"Player {n}") for n in (1, 2, 12, 21)).alike_pairs() == []


def test_the_exact_name_wins_and_a_tie_gives_everyone():
    index = NameIndex([(1, "James Martin"), (2, "Martin James")])
    assert index.match("Martin, James") == [1]
    assert index.match("Jámes Martin") == [1, 2]


def test_a_person_is_found_once_under_any_of_their_names():
    index = NameIndex([(1, "Ada Quill"), (1, "Ada Marsh"), (2, "Pat O'Neil")])
    assert index.match("ada marsh") == index.search("ada") == index.search("qui") == [1]
    assert index.search("neil") == [2]
    assert index.search("") == index.alike_pairs() == []


@given(names, names)
def test_the_index_finds_just_what_comparing_two_names_does(name, other):
    index = NameIndex([(1, name)])
    assert is_same_person(name, other) == is_same_person(other, name)
    assert bool(index.match(other)) == (is_same_person(name, other) or bool(index.exact(other)))
    assert index.match(name) == [1]
