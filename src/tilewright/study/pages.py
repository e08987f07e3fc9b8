"""Lays out words, stems and list comparisons as `Page` data, for the site, terminal and printer."""

from collections.abc import Sequence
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


def with_hooks(entry: WordEntry, *, linked: bool = True) -> HookedWord:
    link = f"word/{entry.word}" if linked else ""
    return HookedWord(
        entry.word + entry.mark, entry.front_hooks_lower, entry.back_hooks_lower, link
    )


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
        sections.append(WordBlock("Anagrams", list(map(with_hooks, about.anagrams))))
    families = {
        "Hooks": about.hooks,
        "Front extensions": about.front_extensions,
        "Back extensions": about.back_extensions,
        "Extensions at both ends": about.double_extensions,
    }
    sections += [_word_block(title, family) for title, family in families.items() if family.total]
    if about.anagram_hooks:
        sections.append(_letter_table("Anagrams with one more letter", about.anagram_hooks))
    families = {
        "Two letters swapped": about.transpositions,
        "One letter changed": about.blank_matches,
        "One letter changed, in any order": about.blank_anagrams,
        "Subanagrams": about.subanagrams,
    }
    sections += [_word_block(title, family) for title, family in families.items() if family.total]
    return Page("", sections)


def stem_page(stem: Stem) -> Page:
    if not stem.words:
        return Page("", [Text("", ["No letter makes a word with these."])])
    figures = [
        ("Letters", str(len(stem.words))),
        ("Words", str(sum(map(len, stem.words.values())))),
        ("Tiles that fit", str(stem.tiles)),
    ]
    if stem.rank:
        figures.append(("Usefulness", ordinal(stem.rank)))
    return Page("", [Figures("", figures), _letter_table("", stem.words)])


def stems_page(stems: Sequence[Stem]) -> Page:
    rows: list[Row] = [
        [
            str(stem.rank),
            Cell(stem_name(stem), f"stems/{stem.name}"),
            stem.letters,
            str(stem.tiles),
            str(sum(map(len, stem.words.values()))),
        ]
        for stem in stems
    ]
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
    for title, words in (("Added", compared.added), ("Removed", compared.removed)):
        if words:
            sections.append(
                _word_block(title, RelatedWords(len(words), words[:limit]), "the shortest")
            )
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
    runs = [list(run) for _, run in groupby(entries, lambda entry: entry.length)]
    if len(runs) > len({entry.length for entry in entries}):
        return Page(title, [WordBlock("", [with_hooks(x, linked=False) for x in entries])])
    blocks = [
        WordBlock(
            f"{run[0].length} letters ({len(run):,})", [with_hooks(x, linked=False) for x in run]
        )
        for run in runs
    ]
    return Page(title, list(blocks))


def _word_block(title: str, family: RelatedWords, which: str = "the first") -> WordBlock:
    words = [HookedWord(word, link=f"word/{word.rstrip('#')}") for word in family.words]
    note = f"These are {which} {len(words):,} of {pluralize(family.total, 'word')}."
    return WordBlock(
        f"{title} ({family.total:,})", words, note if len(words) < family.total else ""
    )


def _letter_table(title: str, words: dict[str, list[str]]) -> Table:
    rows: list[Row] = [[Cell(x, tone="good"), " ".join(made)] for x, made in words.items()]
    return Table(title, [">With", "Words"], rows)
