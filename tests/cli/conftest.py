import sys

import pytest

from tilewright.cli.main import main


@pytest.fixture
def tilewright(tmp_path, monkeypatch, capsys):
    """The command in this process, since an event takes dozens of them."""
    monkeypatch.chdir(tmp_path)

    def command(line, *more, code=0):
        monkeypatch.setattr(sys, "argv", ["tilewright", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stopped:
            main()
        said = capsys.readouterr()
        assert stopped.value.code == code, said.err
        return said.err if code else said.out

    return command
