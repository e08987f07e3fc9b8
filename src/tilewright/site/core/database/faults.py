"""The ways in which a database stops storing things, and what its host can do about each."""

from enum import Enum
from pathlib import Path

from sqlalchemy.exc import OperationalError

from tilewright.errors import UnreachableError

_RESTORE = "Stop the site, and put a backup back with `tilewright restore FILE`"


class StorageFault(Enum):
    """Each value says what is wrong, and then what the host should do."""

    FULL = "the database is full", "Free some room on its disk"
    UNWRITABLE = (
        "the database cannot be written to",
        "See that its disk has room and is sound, and that it is not read-only",
    )
    HELD_UP = "the database is held up by other work", "Let that finish, or stop it"
    DAMAGED = "the database is damaged", _RESTORE
    GONE = "the database has been emptied or removed", _RESTORE

    def __init__(self, cause: str, remedy: str) -> None:
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"

    @property
    def is_lasting(self) -> bool:
        """Whether the fault stands until a restart, even if a later write succeeds."""
        return self in (StorageFault.DAMAGED, StorageFault.GONE)


class StorageError(OperationalError, UnreachableError):
    """The database could not do something because of a fault, and nothing was changed."""

    def __init__(self, fault: StorageFault, file: Path | None = None) -> None:
        self.fault, self._text = fault, f"{file}: {fault}" if file else str(fault)
        super().__init__(None, None, Exception(self._text))

    def __str__(self) -> str:
        return self._text
