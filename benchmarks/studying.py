"""Word searches beside a plain scan, and the next card out of 100,000 beside one out of 1,000."""

import argparse
import random
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import combinations_with_replacement
from statistics import median, quantiles
from string import ascii_uppercase

from timing import compare, peak_megabytes

from tilewright import Lexicon, Study, Words
from tilewright.files.folders import data_folder
from tilewright.site.core.people import add_person
from tilewright.site.core.site import Site
from tilewright.study.card_state import CardState
from tilewright.study.groups import GROUPS
from tilewright.study.scheduling import DAY
from tilewright.study.search import SORT_ORDERS
from tilewright.study.zyzzyva.cardbox import write_cardbox

SEARCHES, CARDS = 1000, 100_000


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def describe_times(took: list[float]) -> str:
    nearly_all = quantiles(took, n=100, method="inclusive")[-1]
    return f"median {median(took):.1f} ms, 99% in {nearly_all:.1f}, slowest {max(took):.1f}"


def random_condition(rng: random.Random) -> str:
    """Return a condition that many words meet, since a narrow one would make the others cheap."""

    def letters(most: int) -> str:
        return "".join(rng.choices("EEEAAIIOORNTSSLDUGCMP", k=rng.randint(1, most)))

    def wild(most: int) -> str:
        kinds = (lambda: letters(1), lambda: "?", lambda: f"[{letters(6)}]", lambda: "*")
        return "".join(rng.choice(kinds)() for _ in range(rng.randint(2, most)))

    span = f"{rng.randint(0, 3)}-{rng.randint(4, 15)}"
    order = f"1-{10 ** rng.randint(2, 5)}{rng.choice(['', ',lax'])}"
    return rng.choice(["", "not "]) + rng.choice(
        [
            *(f"{name}:{wild(10)}" for name in ("anagram", "pattern")),
            f"subanagram:{wild(15).replace('*', '?')}",
            *(f"{name}:{span}" for name in ("length", "anagrams", "vowels", "unique", "points")),
            *(f"{name}:{letters(3)}" for name in ("includes", "takes-prefix", "takes-suffix")),
            f"consists:{letters(8)},{rng.randint(0, 60)}-100",
            f"group:{rng.choice(list(GROUPS))}",
            *(
                f"{x}{name}:{order}"
                for x in ("", "limit-")
                for name in ("probability", "playability")
            ),
            "ways:1000+",
            "in:open",
        ]
    )


def word_search(options: argparse.Namespace) -> None:
    words, rng = Words("open"), random.Random(1)
    bingos = words.search("length:7-8")
    racks = [word[:-2] + "??" for word in rng.sample(bingos, SEARCHES)]
    times = [milliseconds(partial(words.search, rack)) for rack in racks]
    print(f"An anagram with two blanks: {describe_times(times)}")
    listed = list(Lexicon.load("open"))

    def scan(rack: str) -> list[str]:
        blanks = combinations_with_replacement(ascii_uppercase, 2)
        wanted = {"".join(sorted(rack[:-2] + "".join(pair))) for pair in blanks}
        return [x for x in listed if len(x) == len(rack) and "".join(sorted(x)) in wanted]

    assert scan(racks[0]) == words.search(racks[0])
    compare(
        "A plain scan, beside it",
        lambda: 1000 * milliseconds(partial(scan, racks[0])),
        lambda: 1000 * milliseconds(partial(words.search, racks[0])),
        options.rounds,
        "µs",
    )
    words.search("group:type-1-sevens playability:1 in:open")
    took = {}
    for _ in range(SEARCHES):
        query = " ".join(random_condition(rng) for _ in range(rng.randint(2, 6)))
        took[query] = milliseconds(partial(words.search, query, sort=rng.choice(SORT_ORDERS)))
    print(f"Two to six conditions, with every word listed: {describe_times(list(took.values()))}")
    print(f"The slowest: {max(took, key=took.__getitem__)}")


def steps(study: Study, count: int) -> tuple[list[float], list[float]]:
    quiz, answering, going_on = study.quiz(), [], []
    for _ in range(count):
        typed = " ".join(study.words.search(quiz.question.text))
        answering.append(milliseconds(partial(quiz.guess, typed)))
        going_on.append(milliseconds(quiz.next))
    return answering, going_on


def next_card(options: argparse.Namespace) -> None:
    """Time quizzes in which every card is due and none is in box 0, which is the most work."""
    with closing(Site(data_folder())) as site, site.database.writing() as db:
        for size in (CARDS, CARDS // 100):
            add_person(db, "member", f"Cards {size}")
    rng, now = random.Random(1), time.time()
    questions = sorted({"".join(sorted(word)) for word in Words("open").search("length:6-9")})
    for size in (CARDS, CARDS // 100):
        file = data_folder() / "Anagrams.db"
        file.write_bytes(
            write_cardbox(
                (
                    question,
                    CardState(now - rng.uniform(1, 99) * DAY, rng.randint(1, 9), right=5),
                )
                for question in rng.sample(questions, size)
            )
        )
        command = [sys.executable, "-m", "tilewright", "study", "import", str(file)]
        started, peak = time.perf_counter(), peak_megabytes([*command, f"--player=Cards {size}"])
        print(f"Importing {size:,} cards: {time.perf_counter() - started:.1f} s, {peak}")
    with Study(f"Cards {CARDS}") as many, Study(f"Cards {CARDS // 100}") as few:
        answering, going_on = steps(many, 500)
        print(f"The next card out of {CARDS:,}: {describe_times(going_on)}")
        print(f"Marking and storing an answer: {describe_times(answering)}")
        compare(
            "The next card, beside one out of a hundredth as many",
            lambda: 1000 * median(steps(many, 40)[1]),
            lambda: 1000 * median(steps(few, 40)[1]),
            options.rounds,
            "µs",
        )
    peak = peak_megabytes([sys.executable, __file__])
    print(f"Memory, for all the searches and then 200 of those cards: {peak}")


BENCHMARKS = (word_search, next_card)

if __name__ == "__main__":
    word_search(argparse.Namespace(rounds=1))
    with Study(f"Cards {CARDS}") as opened:
        steps(opened, 200)
        opened.progress()
