"""Runs a word search against the index, and sorts the words that it finds."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Literal, get_args

import numpy as np

from tilewright.errors import unknown_name
from tilewright.study.conditions import CONDITIONS, LIMIT, SearchSources, parse_rank_range
from tilewright.study.index import WordIndex
from tilewright.study.index_builder import WordIds
from tilewright.study.probability import MAX_BLANKS
from tilewright.study.query import SearchTerm, locate_errors, parse_query

SortOrder = Literal["alphabetical", "length", "probability", "playability", "alphagram", "points"]
SORT_ORDERS: tuple[SortOrder, ...] = get_args(SortOrder)


@dataclass(frozen=True)
class SearchHits:
    """The ids of the words that a search found, with the search's parsed terms."""

    ids: WordIds
    terms: list[SearchTerm]
    blanks: int  # how many blanks its probability conditions allow


def run_query(index: WordIndex, sources: SearchSources, query: str, sort: str) -> SearchHits:
    terms = parse_query(query, CONDITIONS)
    return run_terms(index, sources, terms, partial(locate_errors, query=query), sort)


def run_terms(
    index: WordIndex,
    sources: SearchSources,
    terms: list[SearchTerm],
    locate: Callable[[SearchTerm], AbstractContextManager[None]],
    sort: str = "alphabetical",
) -> SearchHits:
    """Find the words that meet every term. `locate` wraps errors to say which term caused them."""
    tests = []
    for term in terms:
        with locate(term):
            condition = CONDITIONS[term.name]
            tests.append((condition.stage, term, condition.build(index, sources, term)))
    among = ranked = index.all_ids
    for stage, term, test in sorted(tests, key=lambda staged: staged[0]):
        with locate(term):
            # All `limit-` conditions rank the same words: those that meet the other conditions.
            passed = test(ranked) != term.negated
        if stage == LIMIT:
            among = among[index.mask_of(ranked[passed]).take(among)]
        else:
            among = ranked = among[passed]
    orders = [parse_rank_range(term) for term in terms if "probability" in term.name]
    blanks = orders[0].blanks if orders else MAX_BLANKS
    return SearchHits(sort_word_ids(index, sources, among, sort, blanks), terms, blanks)


def sort_word_ids(
    index: WordIndex, sources: SearchSources, ids: WordIds, sort: str, blanks: int = MAX_BLANKS
) -> WordIds:
    """Sort word ids (given ascending). All orders but alphabetical and points group by length."""
    if sort not in SORT_ORDERS:
        raise unknown_name("order", str(sort), list(SORT_ORDERS))
    if sort == "alphabetical":
        return ids
    if sort == "points":
        return ids[np.argsort(~index.points.take(ids), kind="stable")]
    if sort != "length":
        orders = {"probability": index.by_ways[blanks], "alphagram": index.by_alphagram}
        order = orders[sort] if sort in orders else sources.playability(index).order
        ids = order[index.mask_of(ids).take(order)]
    return ids[np.argsort(index.lengths.take(ids), kind="stable")]
