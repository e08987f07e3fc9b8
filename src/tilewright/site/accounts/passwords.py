"""Passwords, hashed with argon2id."""

import unicodedata
from functools import cache
from threading import BoundedSemaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tilewright.errors import MalformedError

MIN_LENGTH = 8
_hasher = PasswordHasher()
_one_at_a_time = BoundedSemaphore()  # each takes 64 MB


def hash_password(password: str, shortest: int = MIN_LENGTH) -> str:
    if len(password) < shortest:
        raise MalformedError(f"a password has at least {shortest} characters")
    with _one_at_a_time:
        return _hasher.hash(unicodedata.normalize("NFKC", password))


def verify_password(password: str, stored: str | None) -> bool:
    """Check a password. With no stored hash it takes as long, so timing reveals nothing."""
    against = stored or _of_nobody()
    try:
        with _one_at_a_time:
            return _hasher.verify(against, unicodedata.normalize("NFKC", password)) and bool(stored)
    except VerificationError:
        return False


@cache
def _of_nobody() -> str:
    return hash_password(" " * MIN_LENGTH)
