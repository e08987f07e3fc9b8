"""The word lists on this machine: the bundled one, those installed, and the user's default.

Each name has a small metadata file, which points to the words. They are stored under their digest
and never deleted, so a saved game finds its exact list even if the name is reused.
"""

import json
import logging
import lzma
import os
import re
import time
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import xxhash

from tilewright.errors import InputError, MalformedError, error_source, quoted, unknown_name
from tilewright.files.cache import cached_tables
from tilewright.files.disk import MEGABYTE, FilePath, read_bytes, when_free, write_own_file
from tilewright.files.documents import parse_json, require_type
from tilewright.files.folders import data_folder
from tilewright.files.text import read_text
from tilewright.lexicon.models import MAX_WORD_LIST_BYTES, LexiconData, text_digest
from tilewright.tiles.catalogue import QUACKLE_ALPHABET, is_file_name, load_tile_set, tile_sets
from tilewright.tiles.tileset import TileSet
from tilewright.wording import option_name

BUNDLED = "open"
_DATA = Path(__file__).parent / "data"
_NAME = re.compile(r"\w[\w+-]{0,39}")
_log = logging.getLogger("tilewright")


@dataclass(frozen=True)
class LexiconMetadata:
    """The description of an installed word list. It is stored as JSON with these keys."""

    name: str
    digest: str
    tiles: dict[str, Any]
    words: int
    definitions: str  # the digest of the definitions, or empty
    origin: str
    version: int = 1
    recipe: str = ""  # the digest of an edition's recipe, or empty
    later: tuple[tuple[str, str, int], ...] = ()  # dated versions: date, digest and word count

    def load(self) -> LexiconData:
        tiles = TileSet.from_dict(self.tiles)

        def definitions() -> dict[str, str]:
            return dict(json.loads(load_text(self.definitions))) if self.definitions else {}

        words = partial(load_text, self.digest)
        return LexiconData(self.name, self.digest, tiles, words, definitions, self.definitions)

    def as_of_today(self) -> "LexiconMetadata":
        """Return the metadata for today's version of a list that has dated corrections."""
        today = time.strftime("%Y-%m-%d")
        past = [edition for edition in self.later if edition[0] <= today]
        return replace(self, digest=past[-1][1], words=past[-1][2]) if past else self


def load_data(
    name: FilePath | None, tiles: TileSet | None = None, encoding: str | None = None
) -> LexiconData:
    """Load an installed list by name, or a file. With no name, load the user's default."""
    if name is None:
        return _get_metadata(default_name()).load()
    if is_file_name(name) and not find_metadata(os.fspath(name)):
        return _from_file(name, tiles or _tiles_beside(name), encoding)
    return _get_metadata(os.fspath(name)).load()


def is_stored(digest: str) -> bool:
    return _store_path(digest).exists()


def load_stored(name: str, digest: str, tiles: TileSet) -> LexiconData:
    return LexiconData(name, digest, tiles, partial(load_text, digest))


def load_for_record(name: str | None, digest: str | None, tiles: TileSet) -> LexiconData:
    """Load the list that a game or position names, or else one that stands in, with a notice."""
    if digest and is_stored(digest):
        return load_stored(name or BUNDLED, digest, tiles)
    metadata = find_metadata(name) if name else None
    if metadata and digest:
        _log.warning(f"The game was played with another edition of {metadata.name} than this one.")
    if metadata:
        return metadata.load()
    lexicon = load_data(stand_in_name(tiles))
    if name:
        _log.warning(f"The word list {quoted(name)} is not installed: {lexicon.name} stands in.")
    elif language := missing_language(tiles):
        _log.warning(f"No word list for {language} tiles is installed: {lexicon.name} stands in.")
    return lexicon


def stand_in_name(tiles: TileSet) -> str:
    """Choose the list for a record whose own is not known: one for its tiles, or the default."""
    default = default_name()
    suited = [x.name for x in _lists_for(tiles)] if _shows_language(tiles) else []
    return default if not suited or any(same_name(x, default) for x in suited) else suited[0]


def missing_language(tiles: TileSet) -> str:
    """Name the language of a record's tiles, if no list is installed for them."""
    return tiles.name.capitalize() if _shows_language(tiles) and not _lists_for(tiles) else ""


def _shows_language(tiles: TileSet) -> bool:
    """English tiles say nothing, since any record that names no others is given them."""
    return tiles.name in tile_sets() and tiles.name not in ("english", "super")


def _lists_for(tiles: TileSet) -> list[LexiconMetadata]:
    return [metadata for metadata in list_installed() if metadata.tiles["name"] == tiles.name]


def install_file(
    file: FilePath,
    name: str | None,
    tiles: TileSet | None,
    *,
    replace: bool,
    skip_bad: bool,
    encoding: str | None = None,
) -> LexiconData:
    from tilewright.lexicon.readers.importer import read_word_list

    content = read_bytes(file, MAX_WORD_LIST_BYTES, "a word list")
    name = name_from_file(file) if name is None else name
    check_name(name)
    tiles = tiles or _tiles_beside(file)
    with error_source(str(file)):
        found = read_word_list(content, Path(file).name, tiles, encoding, skip_bad=skip_bad)
    earlier = None if replace else find_metadata(name)
    meanings = json.dumps(found.definitions) if found.definitions else ""
    if earlier and (
        earlier.digest != text_digest(found.words) or (earlier.definitions and not meanings)
    ):
        remedy = f"{option_name('replace')}, or another {option_name('name')}"
        raise InputError(f"another list is called {earlier.name}. Use {remedy}")
    for note in found.notes:
        _log.warning(f"{file}: {note}.")
    metadata = LexiconMetadata(
        name=name,
        digest=store_text(found.words),
        tiles=found.tiles.to_dict(),
        words=found.words.count("\n") + 1,
        definitions=meanings and store_text(meanings),
        origin=Path(file).name,
    )
    install(metadata)
    return metadata.load()


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise MalformedError(f"{quoted(name)} cannot name a list: use up to 40 letters and digits")
    if _normalise_name(name) == BUNDLED:
        raise InputError(f"{BUNDLED} is the bundled list. Give this one another name")


def install(metadata: LexiconMetadata) -> None:
    write_own_file(_metadata_path(metadata.name), json.dumps(asdict(metadata)).encode())


def keep_words(lexicon: LexiconData) -> None:
    """Store a list's words by their digest, so that games played with it can find them later."""
    if not is_stored(lexicon.digest):
        store_text(lexicon.read_words())


def remove(name: str) -> None:
    if _normalise_name(name) == BUNDLED:
        raise InputError(f"{BUNDLED} is bundled, and cannot be removed")
    if not (_NAME.fullmatch(name) and _metadata_path(name).exists()):
        raise _unknown(name)
    if same_name(default_name(), name):
        set_default(BUNDLED)
        _log.warning(f"The default word list is {BUNDLED} again.")
    when_free(_metadata_path(name).unlink)


def list_installed() -> list[LexiconMetadata]:
    found = [_read_metadata(_DATA / "open.json")]
    for path in sorted(_folder().glob("list-*.json")):
        try:
            found.append(_read_metadata(path))
        except InputError as error:
            _log.warning(str(error))
    return found


def find_metadata(name: str) -> LexiconMetadata | None:
    if not _NAME.fullmatch(name):
        return None
    path = _DATA / "open.json" if _normalise_name(name) == BUNDLED else _metadata_path(name)
    return _read_metadata(path) if path.exists() else None


def same_name(name: str, other: str) -> bool:
    return _normalise_name(name) == _normalise_name(other)


def default_name() -> str:
    path = _folder() / "default.txt"
    return read_text(path, MEGABYTE, "a list's name", "utf-8").strip() if path.exists() else BUNDLED


def set_default(name: str) -> None:
    metadata = _get_metadata(name)
    _folder().mkdir(parents=True, exist_ok=True)
    write_own_file(_folder() / "default.txt", f"{metadata.name}\n".encode())


def _tiles_beside(file: FilePath) -> TileSet | None:
    """Load a DAWG's tiles from Quackle's `alphabets` folder, if its language is not built in."""
    path = Path(os.path.abspath(file))
    alphabet = path.parent.parent / "alphabets" / f"{path.stem}{QUACKLE_ALPHABET}"
    is_wanted = path.suffix == ".dawg" and path.stem not in tile_sets()
    return load_tile_set(alphabet) if is_wanted and os.path.isfile(alphabet) else None


def _from_file(file: FilePath, tiles: TileSet | None, encoding: str | None) -> LexiconData:
    """Load a list from a file without installing it. The parsed words are cached."""
    content = read_bytes(file, MAX_WORD_LIST_BYTES, "a word list")

    def build() -> dict[str, bytes]:
        from tilewright.lexicon.readers.importer import read_word_list

        with error_source(str(file)):
            found = read_word_list(content, Path(file).name, tiles, encoding)
        about = [text_digest(found.words), found.tiles.to_dict(), found.notes]
        return {
            "about": json.dumps(about).encode(),
            "words": found.words.encode(),
            "definitions": json.dumps(found.definitions).encode(),
        }

    checksum = xxhash.xxh3_128_hexdigest(content)
    source = ascii((checksum, Path(file).name, tiles and tiles.to_dict(), encoding))
    tables = cached_tables("words2", source, build)
    digest, tile_table, notes = json.loads(bytes(tables["about"]))
    for note in notes:
        _log.warning(f"{file}: {note}.")
    return LexiconData(
        name_from_file(file),
        digest,
        TileSet.from_dict(tile_table),
        lambda: str(tables["words"], "utf-8"),
        lambda: dict(json.loads(bytes(tables["definitions"]))),
        source if len(tables["definitions"]) > len("{}") else "",
    )


def _get_metadata(name: str) -> LexiconMetadata:
    if metadata := find_metadata(name):
        return metadata
    raise _unknown(name)


def _unknown(name: str) -> InputError:
    names = [metadata.name for metadata in list_installed()]
    advice = f"Installed: {', '.join(names)}. Add one with `tilewright lexicon add FILE`."
    return unknown_name("word list", name, names, advice)


def _read_metadata(path: Path) -> LexiconMetadata:
    with error_source(str(path)):
        text = read_text(path, MEGABYTE, "a list's metadata", "utf-8")
        table = require_type(parse_json(text), dict, "the metadata")
        if table.get("version") != 1:
            raise MalformedError("this list was installed by a later version of Tilewright")
        kinds: dict[str, Any] = LexiconMetadata.__annotations__ | {"tiles": dict, "later": list}
        table = {"recipe": "", "later": [], **table}
        checked = {key: require_type(table.get(key), kind, key) for key, kind in kinds.items()}
        metadata = LexiconMetadata(**checked)
        for edition in metadata.later:
            if not isinstance(edition, list) or list(map(type, edition)) != [str, str, int]:
                raise MalformedError("its later editions are damaged")
        return metadata.as_of_today()


def store_text(text: str) -> str:
    """Compress and store words, definitions or a recipe, and return their digest."""
    digest = text_digest(text)
    path = _folder() / "store" / f"{digest}.xz"
    path.parent.mkdir(parents=True, exist_ok=True)
    write_own_file(path, lzma.compress(text.encode(), preset=1))
    return digest


def load_text(digest: str) -> str:
    path = _store_path(digest)
    try:
        text = lzma.decompress(read_bytes(path, MAX_WORD_LIST_BYTES, "a word list")).decode()
    except (lzma.LZMAError, UnicodeDecodeError, InputError):
        text = ""
    if text_digest(text) != digest:
        raise MalformedError("this word list is damaged or missing. Add it again", source=str(path))
    return text


def _store_path(digest: str) -> Path:
    if digest == _read_metadata(_DATA / "open.json").digest:
        return _DATA / "open.txt.xz"
    return _folder() / "store" / f"{re.sub('[^0-9a-f]', '', digest)[:64]}.xz"


def _folder() -> Path:
    return data_folder() / "lexicons"


def _metadata_path(name: str) -> Path:
    return _folder() / f"list-{_normalise_name(name)}.json"


def _normalise_name(name: str) -> str:
    """Reduce spellings such as CSW19, CSW2019 and csw-19 to one name."""
    return re.sub(r"(?<=[^\W\d])[-_]?(?:19|20)?(\d\d)$", r"\1", name.lower())


def name_from_file(file: FilePath) -> str:
    """Return the name that a list gets from its file, if it is given no other."""
    stem, *endings = Path(file).name.lstrip(".").split(".")
    name = re.sub(r"[^\w+-]+", "-", stem).strip("-+")[:40]
    if "dawg" not in endings or not name.islower():
        return name
    # Quackle's files are named in lower case, which is not how players write the lists' names.
    return name.capitalize() if name in (*tile_sets(), "korean") else name.upper()
