"""Runs a query, and puts what it finds in order."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

import numpy as np

from tilewright.errors import unknown_name
from tilewright.study.conditions import CONDITIONS, LIMIT, Sources, order_of
from tilewright.study.index import WordIndex
from tilewright.study.index_tables import Ids
from tilewright.study.probability import MOST_BLANKS
from tilewright.study.query import Term, pointing_at, terms_of

Sort = Literal["alphabetical", "length", "probability", "playability", "alphagram", "points"]
SORTS: tuple[Sort, ...] = get_args(Sort)


@dataclass(frozen=True)
class Hits:
    ids: Ids
    terms: list[Term]
    blanks: int  # that its probability orders allow


def search(index: WordIndex, sources: Sources, query: str, sort: str = "alphabetical") -> Hits:
    return find(
        index, sources, terms_of(query, CONDITIONS), partial(pointing_at, query=query), sort
    )


def find(
    index: WordIndex,
    sources: Sources,
    terms: list[Term],
    blaming: Callable[[Term], AbstractContextManager[None]],
    sort: str = "alphabetical",
) -> Hits:
    """Find the words that meet every term. `blaming` says where a faulty term came from."""
    tests = []
    for term in terms:
        with blaming(term):
            condition = CONDITIONS[term.name]
            tests.append((condition.stage, term, condition.build(index, sources, term)))
    among = ranked = index.every
    for stage, term, test in sorted(tests, key=lambda one: one[0]):
        with blaming(term):
            # Every limit ranks the same words: those that the other conditions left.
            passed = test(ranked) != term.negated
        if stage == LIMIT:
            among = among[index.mask_of(ranked[passed]).take(among)]
        else:
            among = ranked = among[passed]
    orders = [order_of(term) for term in terms if "probability" in term.name]
    blanks = orders[0].blanks if orders else MOST_BLANKS
    return Hits(in_order(index, sources, among, sort, blanks), terms, blanks)


def in_order(
    index: WordIndex, sources: Sources, ids: Ids, sort: str, blanks: int = MOST_BLANKS
) -> Ids:
    """`ids` are in alphabetical order. Except by points, other orders go length by length."""
    if sort not in SORTS:
        raise unknown_name("order", str(sort), list(SORTS), f"There are: {', '.join(SORTS)}.")
    if sort == "alphabetical":
        return ids
    if sort == "points":
        return ids[np.argsort(~index.points.take(ids), kind="stable")]
    if sort != "length":
        orders = {"probability": index.by_ways[blanks], "alphagram": index.by_alphagram}
        order = orders[sort] if sort in orders else sources.playability(index).order
        ids = order[index.mask_of(ids).take(order)]
    return ids[np.argsort(index.lengths.take(ids), kind="stable")]
