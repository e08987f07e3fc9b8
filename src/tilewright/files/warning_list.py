"""Collects the warnings from reading a file."""

from collections import Counter
from collections.abc import Iterable

from tilewright.files.text import tidy

_MAX_PER_TOPIC, _MAX_WITHOUT_TOPIC = 5, 50


class WarningList:
    """A capped list of warnings, so that a fault on every row does not bury the others."""

    def __init__(self) -> None:
        self._listed: list[tuple[str, str]] = []
        self._counts: Counter[str] = Counter()

    def add(self, text: str, topic: str = "") -> None:
        """Add a warning. Of those with the same topic, only the first few are listed.

        A topic is a plural that names what is counted, such as "unlikely scores".
        """
        self._counts[topic] += 1
        if self._counts[topic] <= (_MAX_PER_TOPIC if topic else _MAX_WITHOUT_TOPIC):
            self._listed.append((topic, tidy(text)))

    def extend(self, texts: Iterable[str], topic: str = "") -> None:
        for text in texts:
            self.add(text, topic)

    def lines(self) -> list[str]:
        """Return the warnings in order, with a count of the rest after the last of each topic."""
        lines, shown = [], Counter[str]()
        totals = Counter(topic for topic, _ in self._listed)
        for topic, text in self._listed:
            lines.append(text)
            shown[topic] += 1
            if shown[topic] == totals[topic] and (rest := self._counts[topic] - shown[topic]):
                lines.append(f"{topic or 'other warnings'} that are not listed: {rest:,} more")
        return lines
