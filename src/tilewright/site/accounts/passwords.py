"""Passwords, hashed with argon2id."""

import unicodedata
from functools import cache
from threading import BoundedSemaphore

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from tilewright.errors import MalformedError

MIN_LENGTH = 8
_hasher = PasswordHasher()
_one_at_a_time = BoundedSemaphore()  # each hash takes 64 MB


def hash_password(password: str, min_length: int = MIN_LENGTH) -> str:
    if len(password) < min_length:
        raise MalformedError(f"a password has at least {min_length} characters")
    with _one_at_a_time:
        return _hasher.hash(unicodedata.normalize("NFKC", password))


def verify_password(password: str, stored: str | None) -> bool:
    """Check a password. With no stored hash it takes as long, so timing reveals nothing."""
    expected, password = stored or _dummy_hash(), unicodedata.normalize("NFKC", password)
    try:
        with _one_at_a_time:
            return _hasher.verify(expected, password) and bool(stored)
    except VerificationError:
        return False


@cache
def _dummy_hash() -> str:
    return hash_password(" " * MIN_LENGTH)
