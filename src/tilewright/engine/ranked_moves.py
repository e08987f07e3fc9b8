"""The base class of a search's result, which can be used as the sequence of its moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar, overload

T = TypeVar("T")


@dataclass(frozen=True)
class RankedMoves(Sequence[T]):
    moves: tuple[T, ...]  # best first

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self.moves[index]

    def __len__(self) -> int:
        return len(self.moves)
