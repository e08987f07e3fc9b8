"""Makes ZIP files, and reads them under a size limit."""

import io
import zlib
from collections.abc import Callable, Iterator, Mapping
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tilewright.errors import InputError, MalformedError
from tilewright.files.disk import MEGABYTE

_DAMAGE = BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, part in files.items():
            archive.writestr(name, part)
    return content.getvalue()


def read_zip(
    content: bytes, limit: int, wanted: Callable[[str], object]
) -> Iterator[tuple[str, bytes]]:
    """Yield each wanted file's name and content. They may unpack to `limit` bytes in all."""
    return read_zip_chunks(content, limit, wanted, limit + 1)


def read_zip_chunks(
    content: bytes, limit: int, wanted: Callable[[str], object], size: int = MEGABYTE
) -> Iterator[tuple[str, bytes]]:
    """Yield each file's name with its content, in as many pieces of `size` as it takes."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            parts = [part for part in archive.infolist() if wanted(part.filename)]
            if sum(part.file_size for part in parts) > limit:
                raise MalformedError(f"it unpacks to more than {limit // MEGABYTE} MB")
            for part in parts:
                if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise BadZipFile  # other compression methods unpack with no size limit
                with archive.open(part) as file:
                    for _ in range(0, part.file_size or 1, size):
                        yield part.filename, file.read(min(size, part.file_size + 1))
    except InputError:
        raise
    except _DAMAGE:
        raise MalformedError("it is damaged or cut short, or has a password") from None
