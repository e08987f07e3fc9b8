"""The source writes a user's file only through `files/exports.py`, which destroys nothing."""

import ast
import re
from pathlib import Path

import pytest

import tilewright

SOURCE = Path(tilewright.__file__).parent
WRITERS = re.compile(
    r"""(.*\.)?(write_own_file|atomic_write|move_path|write_bytes|write_text|tofile|FileHandler|ZipFile\.write)
    | (os|shutil)\.(replace|rename|link|symlink|truncate|open|copy\w*|move|make_archive)
    | .*\.(extract|extractall|symlink_to|hardlink_to)
    | (np|numpy)\.(save\w*|memmap)
    | sqlite3\.connect""",
    re.VERBOSE,
)
# Modules that write the program's own files, or the document that the user has opened with it.
OWN_FILES = {
    "cli/main.py": "the null device",
    "cli/review_lexicon.py": "the word list that each game was said to have",
    "cli/terminal_game/runner.py": "the game that is being played",
    "desktop/main.py": "the app's log",
    "files/cache.py": "tables that can be built again",
    "files/disk.py": "the atomic write itself",
    "files/exports.py": "the safe write itself",
    "lab/self_play_log.py": "the draft of a log, which is exported when it is finished",
    "lexicon/registry.py": "installed word lists",
    "publishing/known_keys.py": "the host keys that were confirmed",
    "publishing/local_folder.py": "a published site's files, which its manifest lists",
    "publishing/sftp.py": "the same, on a server",
    "site/backups/": "a backup's temporary files, and restored and repaired data",
    "site/core/database/": "the database and its locks",
    "site/core/multi_process/file_sync.py": "word lists that another machine installed",
    "site/core/web/uploads.py": "an upload, in a temporary folder",
    "site/welcome/cardbox_snapshot.py": "a copy of a cardbox, in a temporary folder",
    "study/playability.py": "counts of played words",
    "tournament/event_file.py": "the event that is being directed",
}


def writes(call):
    name = ast.unparse(call.func)
    if name.rpartition(".")[2] in ("open", "open_file", "fdopen", "ZipFile", "GzipFile"):
        given = [*call.args, *(x.value for x in call.keywords if x.arg == "mode")]
        modes = (str(x.value) for x in given if isinstance(x, ast.Constant))
        in_memory = name.endswith("ZipFile") and ast.unparse(call.args[0]) == "content"
        if not in_memory and any(re.fullmatch(r"[rbt]*[wax+][bt+]*", mode) for mode in modes):
            return True
    if ast.unparse(call) == "sqlite3.connect(':memory:')":
        return False
    # Unlike a string's, a path's `replace` and `rename` take one argument.
    is_moved = name.endswith((".replace", ".rename")) and len(call.args) == 1 and not call.keywords
    return is_moved or (bool(WRITERS.fullmatch(name)) and not name.startswith("func."))


def writing_calls(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [ast.unparse(call) for call in calls if writes(call)]


def test_only_the_programs_own_files_are_written_any_other_way():
    found = {
        path.relative_to(SOURCE).as_posix(): calls
        for path in SOURCE.rglob("*.py")
        if (calls := writing_calls(path.read_text("utf-8")))
    }
    assert {name: x for name, x in found.items() if not name.startswith(tuple(OWN_FILES))} == {}
    assert [own for own in OWN_FILES if not any(name.startswith(own) for name in found)] == []


@pytest.mark.parametrize(
    "source",
    [
        "open(path, 'w')",
        "path.open(mode='ab')",
        "Path(name).write_text(text)",
        "write_own_file(path, content)",
        "shutil.copy2(one, other)",
        "draft.replace(path)",
        "zipfile.ZipFile(path, 'w')",
        "np.savez(path, table)",
    ],
)
def test_the_search_finds(source):
    assert writing_calls(source) == [source]
