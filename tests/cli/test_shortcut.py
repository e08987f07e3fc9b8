import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from helpers import ask, run, written
from serving import eventually

from tilewright import InputError
from tilewright.files.shortcut import write_shortcut

AWKWARD = 'Zoë\'s 100% "own" $HOME `id` a\\b'
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="opens a Linux shortcut")


def command_of(entry):
    """As the Desktop Entry Specification has it read."""
    line = re.search("^Exec=(.*)", entry.read_text("utf-8"), re.M)[1].replace("\\\\", "\\")
    quoted = re.findall(r'"((?:[^"\\]|\\.)*)"', line.replace("%%", "%"))
    return [re.sub(r"\\(.)", r"\1", part) for part in quoted]


@on_linux
def test_it_starts_the_site_and_the_browser_and_closing_its_window_stops_them(home, tmp_path):
    entry = Path(ask("shortcut", tmp_path)["file"])
    written(tmp_path, "typer.py", "raise SystemExit('a file on the desktop was run')")
    opened = tmp_path / "opened"
    browser = written(tmp_path, "browser", f'#!/bin/sh\necho "$1" >{shlex.quote(str(opened))}')
    browser.chmod(0o755)
    environment = {"PATH": os.defpath, "BROWSER": str(browser)}
    with subprocess.Popen(
        [*command_of(entry), "--port=0"],
        cwd=tmp_path,
        env=environment,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as server:
        try:
            url = eventually(lambda: opened.exists() and opened.read_text().strip())
            assert "Tilewright" in httpx.get(url, trust_env=False, timeout=60).text
            server.send_signal(signal.SIGHUP)
            assert b"Stopped" in server.communicate(timeout=60)[0]
        finally:
            server.kill()
    assert (home / "site.db").exists()


@on_linux
@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_a_folder_may_have_any_name(tmp_path, platform):
    echo = [sys.executable, "-c", "import os, sys; print(sys.argv[1] + os.environ['X'])", AWKWARD]
    file = write_shortcut(tmp_path, echo, {"X": AWKWARD}, tmp_path, platform)
    command = command_of(file) if platform == "linux" else [file]
    assert subprocess.check_output(command, encoding="utf-8") == 2 * AWKWARD + "\n"
    if platform == "linux" and shutil.which("desktop-file-validate"):
        subprocess.run(["desktop-file-validate", file], check=True)


def test_on_windows_it_is_a_batch_file(tmp_path):
    command = [r"C:\Users\Zoë & 100%\python.exe", "serve"]
    file = write_shortcut(tmp_path, command, {"X": r"D:\a b"}, tmp_path, "win32")
    assert file.read_bytes().decode().split("\r\n")[1:] == [
        "chcp 65001 >nul",
        "title Tilewright",
        r'set "X=D:\a b"',
        r'"C:\Users\Zoë & 100%%\python.exe" "serve" || pause',
        "",
    ]


def test_it_is_refused_where_it_cannot_work(tmp_path):
    refused = run("shortcut", tmp_path / "nowhere")
    assert refused.returncode == 2 and "no such folder" in refused.stderr
    with pytest.raises(InputError, match="control character"):
        write_shortcut(tmp_path, ["python"], {"X": "a\nExec=b"}, tmp_path, "linux")
