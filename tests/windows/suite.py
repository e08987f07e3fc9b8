"""Runs the tests under Wine, on the Python of the Windows build.

    python tests/windows/suite.py [--files FOLDER] [PYTEST ARGUMENTS]

The compiled kernel comes from the build, and the rest of Tilewright from the working tree. Every
test is run except those marked `portable`, unless the arguments choose others.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Thread

from wine import ROOT, Wine, bundle, windows

SCRATCH = ROOT / "build/windows-tests"
PYTHON = SCRATCH / "python"
SITE_PACKAGES = PYTHON / "Lib/site-packages"
# No test imports these, unless it is marked `portable`.
UNUSED_PACKAGES = re.compile(r"(build|macholib|mypy|ruff|schemathesis|selenium|types)\b")
# Under CI, a test fails if its service is missing, and Wine has none of Linux's services.
LINUX_SETTINGS = ("CI", "CHROMIUM")
# Wine 8 aborts in this function, and `shutil` can do without it.
WITHOUT_COPYFILE2 = "import _winapi; vars(_winapi).pop('CopyFile2', None)\n"


def copy_python(files):
    """Copy the build's Python, and add what the tests need without replacing what it has."""
    shutil.copytree(files / "python", PYTHON)
    lines = (ROOT / "requirements-dev.txt").read_text("utf-8").splitlines()
    wanted = [line for line in lines if not UNUSED_PACKAGES.match(line)]
    # pyftpdlib is published only as source, but is plain Python, so a wheel from here will do.
    [source_only] = (line for line in wanted if line.startswith("pyftpdlib"))
    build_wheel = ["-m", "pip", "wheel", "--quiet", "--no-deps", f"--wheel-dir={SCRATCH}"]
    subprocess.run([sys.executable, *build_wheel, source_only], check=True)
    wanted[wanted.index(source_only)] = str(next(SCRATCH.glob("pyftpdlib-*.whl")))
    bundle.install_packages(SITE_PACKAGES, windows.PLATFORM, *wanted)
    (SITE_PACKAGES / "wine.pth").write_text(WITHOUT_COPYFILE2, "utf-8")


def copy_sources():
    """Replace the installed package, except its compiled kernel, with the working tree's files."""
    for path in list((SITE_PACKAGES / "tilewright").rglob("*")):
        if path.is_file() and path.suffix != ".pyd":
            path.unlink()
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "tilewright"]
    for name in subprocess.check_output(listing, cwd=ROOT / "src", encoding="utf-8").split("\0"):
        if (ROOT / "src" / name).is_file():
            (SITE_PACKAGES / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / "src" / name, SITE_PACKAGES / name)


def run_pytest(wine, arguments):
    """Run pytest, showing its output as it comes, and return its exit status."""
    for name in LINUX_SETTINGS:
        wine.env.pop(name, None)
    options = ["-m", "not portable", "-o", f"cache_dir={SCRATCH.relative_to(ROOT)}/pytest-cache"]
    tests = wine.start(PYTHON / "python.exe", "-m", "pytest", *options, *arguments, cwd=ROOT)
    # The pipe may outlast pytest, since Wine never ends a process whose parent died starting it.
    printer = Thread(target=print_output, args=(tests.stdout,), daemon=True)
    printer.start()
    status = tests.wait()
    printer.join(5)
    return status


def print_output(pipe):
    while output := os.read(pipe.fileno(), 65536):
        print(output.decode("cp1252", "replace").replace("\r", ""), end="", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    default = windows.BUILD / "files"
    parser.add_argument("--files", type=Path, default=default, help="the folder that was built")
    options, arguments = parser.parse_known_args()
    if not (options.files / "python/python.exe").exists():
        sys.exit(f"{options.files} holds no Windows build. Run `make windows` first.")
    wine = Wine(SCRATCH / "prefix")
    if wine.prefix.exists():
        wine.stop()
    shutil.rmtree(SCRATCH, ignore_errors=True)
    copy_python(options.files)
    copy_sources()
    bundle.step("Making a Wine prefix")
    wine.create()
    with wine.running():
        return run_pytest(wine, arguments)


if __name__ == "__main__":
    sys.exit(main())
