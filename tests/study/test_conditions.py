"""Each condition against a plain scan, which shares no code with the search."""

import random
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import Lexicon, Rules, Words
from tilewright.study import playability
from tilewright.study.conditions import CONDITIONS
from tilewright.study.groups import GROUPS

BAG = Rules().tiles.full_bag()
POINTS = dict(zip(Rules().tiles.alphabet.letters, Rules().tiles.points, strict=True))
MEANINGS = ("a Bird [n -S]", "to fly [v -ED]", "birdlike [adj]", "a lava [n] / to run [v]", "")
PARTS = {"noun": "n", "verb": "v", "adjective": "adj", "adverb": "adv"}


@cache
def ways(word, blanks=2):
    needed = Counter(word)
    return sum(
        comb(2, used) * prod(comb(BAG[x], n - blanked.count(x)) for x, n in needed.items())
        for used in range(blanks + 1)
        for blanked in set(combinations(sorted(word), used))
    )


class Scan:
    """Whole families of `open`, so that hooks and anagrams are common, and a scan is quick."""

    def __init__(self, lexicon, folder):
        chance, every = random.Random(1), list(lexicon)
        close = [x for x in every if set(x) <= set("AEHINRST") and len(x) < 9]
        self.all = sorted({*close, *chance.sample(every, 600), "PIZZAZZ", "ZYZZYVA", "NOTIFIED"})
        self.known, self.other = set(self.all), set(chance.sample(self.all, 900))
        self.meanings = {word: chance.choice(MEANINGS) for word in self.all}
        self.files = {name: folder / f"{name}.csv" for name in ("all", "other")}
        rows = (f"{word},{meaning}\n" for word, meaning in self.meanings.items())
        self.files["all"].write_text("word,definition\n" + "".join(rows))
        self.files["other"].write_text("\n".join(sorted(self.other | {"CRABABBLE"})))
        self.words = Words(self.files["all"])
        playability.count_playability(self.words._index, 300, threads=1)
        self.plays = {one.word: one.plays for one in self.words.entries("length:2+")}
        self.anagrams = Counter(map(alphagram, self.all))

    def ranked(self, words, name, blanks):
        def value(word):
            return self.plays[word] if "playability" in name else ways(word, blanks)

        return sorted(words, key=lambda word: (-value(word), alphagram(word), word)), value

    def by_rank(self, words, name, least, most, blanks, lax):
        ranked, value = self.ranked(words, name, blanks)
        chosen = ranked[least - 1 : most]
        tied = set(map(value, chosen))
        return {word for word in ranked if value(word) in tied} if lax else set(chosen)

    @cache  # noqa: B019
    def top_stems(self, length):
        fits = {}
        for word in (x for x in self.all if len(x) == length + 1):
            for letter in word:
                fits.setdefault(alphagram(word.replace(letter, "", 1)), set()).add(letter)

        def worth(stem):
            usable = 2 + sum(max(BAG[x] - stem.count(x), 0) for x in fits[stem])
            return ways(stem, 0) * usable * (Fraction(3, 2) if "S" in stem else 1)

        return sorted(fits, key=lambda stem: (-worth(stem), stem))[:100]

    def in_group(self, word, group):
        def has_stem(length):
            return any(not Counter(stem) - Counter(word) for stem in self.top_stems(length))

        if "hook" in group:
            front, back = word[1:] in self.known, word[:-1] in self.known
            return {"front-hooks": front, "back-hooks": back}.get(group, front or back)
        if group == "high-fives":
            ends = {word[0], word[-1]} & set("FHKVWY")
            return len(word) == 5 and bool(ends) and not set(word) & set("JQXZ")
        if len(word) != (7 if "sevens" in group else 8):
            return False
        if group == "stem-eights":
            return has_stem(7)
        common = not Counter(word) - Counter("AAADEEEEGIIILNNOORRSSTTU")
        likely = ways(word) >= ways("HUNTERS" if len(word) == 7 else "NOTIFIED")
        return group[5] == ("1" if has_stem(6) else "2" if common else "3" if likely else "")


def alphagram(word):
    return "".join(sorted(word))


def most_placed(word, places):
    """How many letters can each have a place of their own, by trying every way."""

    @cache
    def best(at, free):
        if at == len(word):
            return 0
        fitting = (n for n in free if re.fullmatch(places[n], word[at]))
        return max([best(at + 1, free), *(1 + best(at + 1, free - {n}) for n in fitting)])

    return best(0, frozenset(range(len(places))))


LETTERS = st.text("AEHINRSTZ", min_size=1, max_size=3)
PLACES = st.lists(
    st.sampled_from("AEINRST??*") | LETTERS.map("[{}]".format) | LETTERS.map("[^{}]".format),
    min_size=1,
    max_size=6,
)
SPANS = st.tuples(st.integers(0, 9), st.integers(0, 4)).map(lambda x: (x[0], x[0] + x[1]))
ORDERS = st.tuples(st.integers(1, 60), st.integers(0, 80), st.integers(0, 2), st.booleans())


def condition(name, draw, scan):
    """Its value as it is typed, and either a test of one word or a choice among some."""
    measures = {
        "length": len,
        "anagrams": lambda word: scan.anagrams[alphagram(word)],
        "vowels": lambda word: sum(x in "AEIOU" for x in word),
        "unique": lambda word: len(set(word)),
        "points": lambda word: sum(POINTS[x] for x in word),
    }
    if name in measures:
        least, most = draw(SPANS)
        return f"{least}-{most}", lambda word: least <= measures[name](word) <= most
    if name in ("anagram", "subanagram", "pattern"):
        typed = draw(PLACES)
        places, has_run = [x.replace("?", ".") for x in typed if x != "*"], "*" in typed
        in_order = "".join(typed).replace("?", ".").replace("*", ".*")
        return "".join(typed).lower(), {
            "pattern": lambda word: bool(re.fullmatch(in_order, word)),
            "anagram": lambda word: (
                (has_run or len(word) == len(places))
                and most_placed(word, tuple(places)) == len(places)
            ),
            "subanagram": lambda word: (
                has_run or (len(word) <= 6 and most_placed(word, tuple(places)) == len(word))
            ),
        }[name]
    if "ability" in name:
        least, more, blanks, lax = draw(ORDERS)
        order = name, least, least + more, blanks, lax
        typed = f"{least}-{least + more}{',lax' * lax}" + f",blanks={blanks}" * ("prob" in name)
        if name.startswith("limit"):
            return typed, lambda words: scan.by_rank(words, *order)
        by_length = ([x for x in scan.all if len(x) == n] for n in range(2, 16))
        return typed, set().union(*(scan.by_rank(x, *order) for x in by_length)).__contains__
    letters, group = draw(LETTERS), draw(st.sampled_from(list(GROUPS)))
    share, least = 10 * draw(st.integers(0, 8)), 10 ** draw(st.integers(1, 6))
    part, text = (
        draw(st.sampled_from(list(PARTS))),
        draw(st.sampled_from(["BIRD", "to r", "[", "."])),
    )
    return {
        "includes": (letters, lambda word: not Counter(letters) - Counter(word)),
        "consists": (
            f"{letters},{share}-{share + 20}",
            lambda word: share <= 100 * sum(x in letters for x in word) // len(word) <= share + 20,
        ),
        "takes-prefix": (letters, lambda word: letters + word in scan.known),
        "takes-suffix": (letters, lambda word: word + letters in scan.known),
        "in": (f'"{scan.files["other"]}"', scan.other.__contains__),
        "list": (f'"{scan.files["other"]}"', scan.other.__contains__),
        "words": (f"{letters},tea,crababble", lambda word: word in (letters, "TEA")),
        "group": (group, lambda word: scan.in_group(word, group)),
        "ways": (f"{least}+,blanks=1", lambda word: ways(word, 1) >= least),
        "part": (part, lambda word: bool(re.search(rf"\[{PARTS[part]}\b", scan.meanings[word]))),
        "definition": (f'"{text}"', lambda word: text.lower() in scan.meanings[word].lower()),
    }[name]


@pytest.fixture(scope="module")
def scan(lexicon, tmp_path_factory):
    return Scan(lexicon, tmp_path_factory.mktemp("lists"))


def check(scan, draw, names):
    terms, left, limits = [], scan.all, []
    for name in names:
        (typed, test), negated = condition(name, draw, scan), draw(st.booleans())
        terms.append(f"{'not ' * negated}{name}:{typed}")
        if name.startswith("limit"):
            limits.append((test, negated))
        elif name == "includes" and negated:
            left = [x for x in left if all(x.count(one) < typed.count(one) for one in typed)]
        else:
            left = [word for word in left if test(word) != negated]
    chosen = [(choose(left), negated) for choose, negated in limits]
    wanted = [x for x in left if all((x in words) != negated for words, negated in chosen)]
    assert scan.words.search(" ".join(terms)) == wanted, terms


@pytest.mark.parametrize("name", CONDITIONS)
@settings(max_examples=settings().max_examples // 5)
@given(data=st.data())
def test_a_condition_equals_a_plain_scan(scan, name, data):
    check(scan, data.draw, [name])


@given(data=st.data(), names=st.lists(st.sampled_from(list(CONDITIONS)), min_size=2, max_size=4))
def test_conditions_together_equal_a_plain_scan(scan, data, names):
    check(scan, data.draw, names)


@pytest.mark.parametrize("group", GROUPS)
def test_a_group_equals_a_plain_scan(scan, group):
    wanted = [word for word in scan.all if scan.in_group(word, group)]
    assert wanted and scan.words.search(f"group:{group}") == wanted


def test_what_is_shown_of_each_word_and_each_order_equal_a_plain_scan(scan):
    marked = Words(scan.files["all"], mark=scan.files["other"])

    def hooks(form):
        made = ((x, form.format(x)) for x in POINTS)
        return "".join(x + "#" * (word not in scan.other) for x, word in made if word in scan.known)

    for one in marked.entries("length:2+"):
        assert (one.front_hooks, one.back_hooks) == (hooks("{}" + one.word), hooks(one.word + "{}"))
        assert (one.mark, one.ways) == ("#" * (one.word not in scan.other), ways(one.word))
        assert one.definition == scan.meanings[one.word]
    for sort in ("probability", "playability"):
        entries = marked.entries("length:2+", sort=sort)
        assert [x.word for x in entries] == sorted(scan.ranked(scan.all, sort, 2)[0], key=len)
        fives = [getattr(x, sort) for x in entries if x.length == 5]
        assert fives == list(range(1, len(fives) + 1))
    for sort, key in {
        "length": len,
        "alphagram": lambda word: (len(word), alphagram(word)),
        "points": lambda word: -sum(POINTS[x] for x in word),
    }.items():
        assert marked.search("length:2+", sort=sort) == sorted(scan.all, key=key)


@settings(max_examples=settings().max_examples // 4)
@given(
    word=st.text("AEHINRST", min_size=1, max_size=9) | st.sampled_from(["TEA", "RAIN", "A" * 26])
)
def test_a_words_relatives_equal_a_plain_scan(scan, word):
    about, size = scan.words.about(word.lower()), len(word)
    swaps = {word[:at] + word[at : at + 2][::-1] + word[at + 2 :] for at in range(size)}
    for name, test in {
        "hooks": lambda x: word in (x[1:], x[:-1]),
        "front_extensions": lambda x: x[2:].endswith(word),
        "back_extensions": lambda x: x[:-2].startswith(word),
        "double_extensions": lambda x: word in x[1:-1],
        "blank_anagrams": lambda x: len(x) == size and (Counter(x) - Counter(word)).total() == 1,
        "blank_matches": lambda x: len(x) == size and sum(map(str.__ne__, x, word)) == 1,
        "transpositions": lambda x: x in swaps - {word},
        "subanagrams": lambda x: len(x) < size and not Counter(x) - Counter(word),
    }.items():
        family, wanted = getattr(about, name), set(filter(test, scan.all))
        assert (family.total, len(family.words)) == (len(wanted), min(len(wanted), 600)), name
        assert wanted.issuperset(family.words), name
    others = [x for x in scan.all if alphagram(x) == alphagram(word) and x != word]
    assert [one.word for one in about.anagrams] == others
    longer = {x: [y for y in scan.all if alphagram(y) == alphagram(word + x)] for x in "AEHINRST"}
    assert {x: about.anagram_hooks.get(x, []) for x in longer} == longer


@pytest.mark.parametrize(
    ("letters", "expected"),
    [
        ("AEINRST", [839_808, 2_612_736, 3_006_072]),
        ("HUNTERS", [82_944, 345_600, 430_272]),
        ("NOTIFIED", [995_328, 4_064_256, 5_049_216]),
        ("ZYZZYVA", [0, 0, 18]),
        ("PIZZAZZ", [0, 0, 0]),
    ],
)
def test_the_ways_to_draw_a_word(letters, expected):
    words = Words(Lexicon.from_words([letters]))
    assert [words.entries(f"probability:1,blanks={n}")[0].ways for n in range(3)] == expected
