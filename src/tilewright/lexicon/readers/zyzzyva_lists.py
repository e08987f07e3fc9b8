"""Finds the words in the lists that Zyzzyva saves.

Its formats are a word a line, questions and answers, two columns, and alphagrams alone. The user
chooses what goes beside each word, and in what order: hooks, ranks, its alphagram, its definition.
"""

import re
from collections.abc import Iterator

from tilewright.errors import MalformedError, quoted
from tilewright.lexicon.readers.entries import ParsedEntry

_SAMPLE = 10_000  # characters
_LETTERS = r"[^\W\d_]++(?:·[^\W\d_]++)*+"
_SYMBOLS = r"[^\w\s,.;:()\[\]{}<>]{0,6}"  # such as # for a word that another list lacks
# A dot or hyphen at either end of a word marks an inner hook: it is valid without that letter.
_WORD = re.compile(rf"[·-]?({_LETTERS}) ?{_SYMBOLS}")
_QUESTION = re.compile(r"Q:\s*+(\S+)")
_Lines = list[tuple[int, str]]


def is_search_or_quiz(content: bytes) -> bool:
    head = content[:1000].replace(b"\0", b"")
    return bool(re.search(rb"<(?:!DOCTYPE\s+)?zyzzyva-(?:search|quiz)\b", head))


def parse_zyzzyva_list(text: str, notes: list[str]) -> list[ParsedEntry]:
    """Parse one of Zyzzyva's own formats. Return no entries if the text is in none of them."""
    sample = _lines(text[:_SAMPLE].rpartition("\n")[0] if len(text) > _SAMPLE else text)
    if not sample or sample[0][1].startswith('"'):  # Zyzzyva never quotes a cell
        return []
    if _QUESTION.match(sample[0][1].strip()):
        return _answers(list(_questions_and_answers(_lines(text))), notes)
    if _is_in_two_columns(sample):
        return _answers(list(_two_columns(_lines(text))), notes)
    if _word_column([line.split("\t") for _, line in sample]) is not None:
        return _word_a_line(_lines(text), notes)
    return []


def _lines(text: str) -> _Lines:
    numbered = enumerate(text.split("\n"), 1)
    return [(n, line) for n, line in numbered if line.strip() and not line.startswith("#")]


def _questions_and_answers(lines: _Lines) -> Iterator[tuple[int, str, str]]:
    """Yield the number of each answer's line, its alphagram, and the rest of that line."""
    question = ""
    for at, (number, line) in enumerate(lines):
        following = lines[at + 1][1].strip() if at + 1 < len(lines) else ""
        if found := _QUESTION.fullmatch(line.strip()):
            question = found[1]
            if not following.startswith("A:"):
                raise MalformedError(f"the question {quoted(question)} has no answer", line=number)
        elif line.strip().startswith("A:"):
            yield number, question, line.strip().removeprefix("A:")
        else:
            raise MalformedError(f"{quoted(line)} should start with Q: or A:", line=number)


def _two_columns(lines: _Lines) -> Iterator[tuple[int, str, str]]:
    """Yield each line's number, alphagram and text. An indented line shares the last alphagram."""
    question = ""
    for number, line in lines:
        if not line[0].isspace():
            question, line = [*line.split(maxsplit=1), ""][:2]
        yield number, question, line


def _is_in_two_columns(sample: _Lines) -> bool:
    rows = list(_two_columns(sample))
    fitting = [
        _is_alphagram(question)
        and any(word.isupper() == question.isupper() for word in _anagrams_in(rest, question))
        for _, question, rest in rows
    ]
    return fitting[0] and sum(fitting) > 0.8 * len(rows)


def _answers(rows: list[tuple[int, str, str]], notes: list[str]) -> list[ParsedEntry]:
    """Return the answer on each line, which is the word that is an anagram of the line's question.

    The line may also repeat the alphagram, or have a definition that mentions another anagram.
    """
    lines = [(question, rest, _anagrams_in(rest, question)) for _, question, rest in rows]
    repeats_question = all(question in words and len(words) > 1 for question, _, words in lines)
    question_first = _mostly([x[0] == question for question, _, x in lines if len(set(x)) > 1])
    answers = [(x, rest) for question, rest, words in lines for x in words if x != question]
    meaning_first = _mostly([rest.find("]") < rest.find(x) for x, rest in answers if "]" in rest])
    entries, has_more = [], False
    for (number, _, _), (question, rest, words) in zip(rows, lines, strict=True):
        if not words:
            cause = f"this line has no word with the letters of {quoted(question)}"
            raise MalformedError(cause, line=number)
        is_bare = sum(any(map(str.isalnum, part)) for part in rest.split()) == len(words)
        if repeats_question:
            places = [at for at, word in enumerate(words) if word == question]
            del words[places[0] if question_first else places[-1]]
        if not is_bare:
            words, has_more = words[-1:] if meaning_first else words[:1], True
        entries += [ParsedEntry(word, "", number) for word in words]
    if has_more:
        notes.append("only its words were read, and not the hooks, ranks or definitions by them")
    return entries


def _anagrams_in(text: str, question: str) -> list[str]:
    letters = sorted(question.upper())
    parts = [found[1] for part in text.split() if (found := _WORD.fullmatch(part))]
    fitting = [part for part in parts if sorted(part.upper()) == letters]
    return [part for part in fitting if part.isupper()] or fitting  # hooks are in lower case


def _mostly(facts: list[bool]) -> bool:
    return sum(facts) > len(facts) / 2


def _is_alphagram(text: str) -> bool:
    """Say whether the letters are in order. Accented ones are ignored: their order varies."""
    plain = [letter for letter in text if letter.isascii()]
    return text.isalpha() and plain == sorted(plain)


def _word_a_line(lines: _Lines, notes: list[str]) -> list[ParsedEntry]:
    rows = [line.split("\t") for _, line in lines]
    place = _word_column(rows[:500]) or 0
    columns = _columns(rows)
    others = (cells for at, cells in enumerate(columns) if at != place)
    meanings = next(filter(_are_definitions, others), None)
    if sum(map(any, columns)) > (1 if meanings is None else 2):
        notes.append("the other columns, such as hooks and ranks, were not read")
    entries = []
    for at, (number, line) in enumerate(lines):
        cell = columns[place][at].strip()
        word = found[1] if (found := _WORD.fullmatch(cell)) else cell or line
        entries.append(ParsedEntry(word, meanings[at] if meanings else "", number))
    return entries


def _word_column(rows: list[list[str]]) -> int | None:
    """Return which tab-separated column has the words, or None if this is no Zyzzyva table."""
    columns = _columns(rows)
    counts = (sum(x.isupper() for x in cells if _WORD.fullmatch(x.strip())) for cells in columns)
    capitals = [at for at, count in enumerate(counts) if count > 0.8 * len(rows)]
    words = [at for at in capitals if not all(map(_is_alphagram, columns[at]))]
    if len(words) != 1:
        return None
    cells = columns[words[0]]
    dotted = all(cell[:1] in " ·-" for cell in cells) and bool(re.search("[·-]", "".join(cells)))
    has_ranks = any(all(map(str.isdecimal, column)) for column in columns)
    is_table = len(set(map(len, rows))) == 1 and cells[0].isupper() and (has_ranks or words[0] > 0)
    is_zyzzyvas = dotted or is_table or len(capitals) > 1 or any(map(_are_hooks, columns))
    return words[0] if is_zyzzyvas else None


def _columns(rows: list[list[str]]) -> list[list[str]]:
    width = min(max(map(len, rows)), 20)
    return [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]


def _are_definitions(cells: list[str]) -> bool:
    def is_prose(cell: str) -> bool:
        return any(map(str.isalpha, cell)) and not (cell.isupper() or _are_hooks([cell]))

    return _mostly([is_prose(cell) for cell in cells if cell.strip()])


def _are_hooks(cells: list[str]) -> bool:
    """Say whether the cells are hooks: distinct lower-case letters in alphabetical order."""
    if any(" " in cell.strip() for cell in cells):
        return False
    runs = ["".join(filter(str.isalpha, cell)) for cell in cells if cell.strip()]
    return bool(runs) and all(
        run.islower() and _is_alphagram(run) and len(set(run)) == len(run) for run in runs
    )
