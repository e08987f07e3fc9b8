"""Lays out words, stems and list comparisons as `Page` data, for the site, terminal and printer."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tilewright.lexicon.comparison import Comparison
from tilewright.reports.page import (
    BarChart,
    Cell,
    Figures,
    HookedWord,
    Page,
    Row,
    Section,
    Table,
    Text,
    WordBlock,
)
from tilewright.study.anamonics import AnamonicCheck
from tilewright.study.entries import WordEntry
from tilewright.study.stems import Stem
from tilewright.study.word_details import RelatedWords, WordDetails
from tilewright.wording import join_names, ordinal, pluralize

MAX_COMPARED_WORDS = 3000  # the most added words, and removed words, that a page shows


def with_hooks(entry: WordEntry, link: str = "") -> HookedWord:
    front, back = entry.front_hooks_lower, entry.back_hooks_lower
    return HookedWord(entry.word + entry.mark, front, back, link)


def validity_lines(about: WordDetails, word_list: str) -> list[str]:
    """Say which installed lists have a word, followed by its definition and any corrections."""
    others = {name: has for name, has in about.lists.items() if name != word_list}
    lines = [f"{about.word} is {'' if about.entry else 'not '}in the {word_list} word list."]
    for words, wanted in (("It is in", True), ("It is not in", False)):
        if names := [name for name, has in others.items() if has == wanted]:
            lines[0] += f" {words} {join_names(names, 12, 'and' if wanted else 'or')}."
    definition = about.entry.definition if about.entry else ""
    return [*lines, *filter(None, [definition]), *about.notes]


def anamonic_verdict(checked: AnamonicCheck) -> str:
    faults = {"Missing": checked.missing, "Surplus": checked.surplus, "Filler": checked.filler}
    sentences = [f"{name}: {letters}." for name, letters in faults.items() if letters]
    return " ".join(["The phrase holds.", *sentences] if checked.holds else sentences)


def word_page(about: WordDetails) -> Page:
    sections: list[Section] = []
    if entry := about.entry:
        figures = [
            ("Front hooks", entry.front_hooks or "none"),
            ("Back hooks", entry.back_hooks or "none"),
            ("Points", str(entry.points)),
            ("Probability order", f"{entry.probability:,}"),
        ]
        if entry.playability:
            figures.append(("Playability order", f"{entry.playability:,}"))
        sections.append(Figures("", figures))
    if about.anagrams:
        anagrams = [with_hooks(x, f"word/{x.word}") for x in about.anagrams]
        sections.append(WordBlock("Anagrams", anagrams))
    extensions = {
        "Hooks": about.hooks,
        "Front extensions": about.front_extensions,
        "Back extensions": about.back_extensions,
        "Extensions at both ends": about.double_extensions,
    }
    sections += _word_blocks(extensions)
    if about.anagram_hooks:
        sections.append(_letter_table("Anagrams with one more letter", about.anagram_hooks))
    near_misses = {
        "Two letters swapped": about.transpositions,
        "One letter changed": about.blank_matches,
        "One letter changed, in any order": about.blank_anagrams,
        "Subanagrams": about.subanagrams,
    }
    return Page("", [*sections, *_word_blocks(near_misses)])


def stem_page(stem: Stem) -> Page:
    if not stem.words:
        return Page("", [Text("", ["No letter makes a word with these."])])
    figures = [
        ("Letters", str(len(stem.words))),
        ("Words", _word_count(stem)),
        ("Tiles that fit", str(stem.tiles)),
    ]
    if stem.rank:
        figures.append(("Usefulness", ordinal(stem.rank)))
    return Page("", [Figures("", figures), _letter_table("", stem.words)])


def stems_page(stems: Sequence[Stem]) -> Page:
    rows: list[Row] = []
    for stem in stems:
        link, count = Cell(stem_name(stem), f"stems/{stem.name}"), _word_count(stem)
        rows.append([str(stem.rank), link, stem.letters, str(stem.tiles), count])
    note = (
        "A stem's rank comes from the ways to draw it, times the tiles that then make a word, "
        "times 1.5 if it has an S. A stem marked * is not itself a word."
    )
    return Page("", [Table("", [">#", "Stem", "Letters", ">Tiles", "~>Words"], rows, note)])


def stem_name(stem: Stem) -> str:
    """Return the stem's name, with a * after it if the stem is not itself a word."""
    return stem.name if stem.is_word else f"{stem.name}*"


def comparison_page(compared: Comparison, limit: int = MAX_COMPARED_WORDS) -> Page:
    sizes = {str(length): vars(size).values() for length, size in compared.sizes.items()}
    lengths, (_, _, added, removed) = list(sizes), zip(*sizes.values(), strict=True)
    totals = [sum(column) for column in zip(*sizes.values(), strict=True)]
    rows: list[Row] = [
        [name, *(f"{count:,}" for count in counts)]
        for name, counts in [*sizes.items(), ("All", totals)]
    ]
    headings = ["Length", f">{compared.first}", f">{compared.second}", ">Added", ">Removed"]
    sections: list[Section] = [Table("", headings, rows)]
    if compared.added or compared.removed:
        series = [("added", list(added)), ("removed", list(removed))]
        sections.append(BarChart("Changes by length", lengths, series))
    changes = {"Added": compared.added, "Removed": compared.removed}
    families = {title: RelatedWords(len(words), words[:limit]) for title, words in changes.items()}
    sections += _word_blocks(families, "the shortest")
    return Page(f"From {compared.first} to {compared.second}", sections)


def printable_list_page(
    title: str, entries: Sequence[WordEntry], *, definitions: bool = False
) -> Page:
    """Lay out words for printing, with a block for each length if they are grouped by length."""
    if definitions and any(entry.definition for entry in entries):
        rows: list[Row] = [
            [x.front_hooks_lower, x.word + x.mark, x.back_hooks_lower, x.definition]
            for x in entries
        ]
        return Page(title, [Table("", [">Front", "Word", "Back", "Definition"], rows)])
    runs = [(n, list(map(with_hooks, run))) for n, run in groupby(entries, lambda x: x.length)]
    if len(runs) > len({entry.length for entry in entries}):
        return Page(title, [WordBlock("", list(map(with_hooks, entries)))])
    return Page(title, [WordBlock(f"{n} letters ({len(run):,})", run) for n, run in runs])


def _word_blocks(families: dict[str, RelatedWords], which: str = "the first") -> Iterator[Section]:
    """Yield a titled block of linked words for each group of related words that is not empty."""
    for title, family in families.items():
        words = [HookedWord(word, link=f"word/{word.rstrip('#')}") for word in family.words]
        note = f"These are {which} {len(words):,} of {pluralize(family.total, 'word')}."
        is_cut_short = len(words) < family.total
        if family.total:
            yield WordBlock(f"{title} ({family.total:,})", words, note if is_cut_short else "")


def _word_count(stem: Stem) -> str:
    return str(sum(map(len, stem.words.values())))


def _letter_table(title: str, words: dict[str, list[str]]) -> Table:
    rows: list[Row] = [[Cell(x, tone="good"), " ".join(made)] for x, made in words.items()]
    return Table(title, [">With", "Words"], rows)
