"""Times a copy of MAGPIE that is ready to run, on Tilewright's word list and leave values."""

import lzma
import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

import tilewright

_PACKAGE = Path(tilewright.__file__).parent
_NAME = "CSWBENCH"  # the first letters tell MAGPIE that the tiles are English
_GAMES, _LARGE_BOARD_GAMES = 4000, 200


class Magpie:
    def __init__(self, folder: Path, *, rack_table: bool = True) -> None:
        self.folder, self.program = folder.resolve(), _program_in(folder)
        tables = "-wmp", "true", "-rit", str(rack_table).lower()
        self.settings = ("-lex", _NAME, *tables, "-threads", "1", "-seed", "1")
        lists = self.folder / "data" / "lexica"
        lists.mkdir(exist_ok=True)
        self.leaves = lists / f"{_NAME}.klv2"
        values = lzma.decompress((_PACKAGE / "engine/data/open.klv2.xz").read_bytes())
        racks = lists / f"{_NAME}.rit"
        last_written = racks if rack_table else lists / f"{_NAME}.wmp"
        if last_written.exists() and self.leaves.read_bytes() == values:
            return
        print("MAGPIE is writing its tables. Its rack table takes minutes and 2 GB...", flush=True)
        racks.unlink(missing_ok=True)
        self.leaves.write_bytes(values)
        _write_words(lists)
        for conversion in ("text2kwg", "text2wordmap", *(["klvwmp2rit"] if rack_table else [])):
            self._user_seconds("convert", conversion, _NAME)

    def games_per_second(self) -> float:
        """Measure self-play by user time alone, so that loading its tables is free."""
        return _GAMES / self._user_seconds("autoplay", "games", str(_GAMES), *self.settings)

    def rollouts_per_second(self, positions: Sequence[str], candidates: int, each: int) -> float:
        """Measure two-ply simulation by MAGPIE's own clock, with `each` rollouts per candidate."""
        work = f"-numplays {candidates} -iterations {candidates * each} -minplayiterations {each}"
        mode = "-mode sync -r1 all -r2 all -plies 2 -sr rr -threshold none"
        script = "".join(f"cgp {position}\ngen\nsim\n" for position in positions) + "quit\n"
        output = self._run("set", *self.settings, *work.split(), *mode.split(), script=script)
        rollouts = sum(map(int, re.findall(r"Iters:\s+(\d+)", output)))
        return rollouts / sum(map(float, re.findall(r"Time:\s+([\d.]+)", output)))

    def _user_seconds(self, *arguments: str) -> float:
        before = os.times().children_user
        self._run(*arguments)
        return os.times().children_user - before

    def _run(self, *arguments: str, script: str = "") -> str:
        command = [str(self.program), *arguments, "-savesettings", "false"]
        output = subprocess.check_output(
            command, cwd=self.folder, input=script, stderr=subprocess.STDOUT, text=True
        )
        if "(error" in output:  # it exits with 0 all the same
            raise SystemExit(f"MAGPIE failed: {output}")
        return output


class LargeBoardMagpie(Magpie):
    """A build for the 21x21 board, which has no word map. It plays with the 200 `super` tiles."""

    def __init__(self, folder: Path, leaves: tilewright.Leaves) -> None:
        self.folder, self.program = folder.resolve(), _program_in(folder)
        equipment = "-ld", "english_super", "-bdn", "standard21"
        tables = "-wmp", "false", "-rit", "false"
        self.settings = ("-lex", _NAME, *equipment, *tables, "-threads", "1", "-seed", "1")
        lists = self.folder / "data" / "lexica"
        lists.mkdir(exist_ok=True)
        self.leaves = lists / f"{_NAME}.klv2"
        self.leaves.unlink(missing_ok=True)
        leaves.write(self.leaves)
        _write_words(lists)
        self._user_seconds("convert", "text2kwg", _NAME)

    def games_per_second(self) -> float:
        games = _LARGE_BOARD_GAMES
        return games / self._user_seconds("autoplay", "games", str(games), *self.settings)


def _program_in(folder: Path) -> Path:
    program = folder.resolve() / "bin" / "magpie"
    if not program.is_file():
        raise SystemExit(f"There is no {program}")
    return program


def _write_words(lists: Path) -> None:
    words = lzma.decompress((_PACKAGE / "lexicon/data/open.txt.xz").read_bytes())
    (lists / f"{_NAME}.txt").write_bytes(words + b"\n")
