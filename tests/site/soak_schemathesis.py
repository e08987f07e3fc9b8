"""Schemathesis, on the OpenAPI description. It is too slow for every run: see `make soak`."""

import os
import subprocess
import sys

from events import Event
from serving import hosted

from tilewright.site.core import rate_limits


def test_it_finds_no_server_error(home, monkeypatch, tmp_path):
    monkeypatch.setattr(rate_limits, "_buckets", lambda *_: ())  # or most answers would be refusals
    monkeypatch.setattr("tilewright.site.study.service._LIVE_MINUTES", 0)
    with hosted(home) as host:
        owner = host.owner()
        game = host.pair(owner, minutes=0)[2]
        known = {
            "game": game,
            "event": Event(owner, 5, 3).pair().id,
            "club": owner.ask("POST", "/clubs", {"name": "Ours"})["id"],
            "sitting": owner.ask("POST", "/duplicate", {"kind": "room"})["id"],
            "quiz": owner.ask("POST", "/study/quizzes", {"query": "length:3"})["id"],
        }
        settings = "".join(f'"path.{name}" = "{id}"\n' for name, id in known.items())
        (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{settings}")
        [cookie] = (f"{name}={value}" for name, value in owner.cookies.items())
        command = [os.path.join(os.path.dirname(sys.executable), "schemathesis"), "run"]
        command += [f"{host.url}/openapi.json", "--checks=not_a_server_error", "--seed=1"]
        command += [
            "-H",
            f"Cookie: {cookie}",
            "-H",
            "X-Tilewright: 1",
            "--exclude-path=/api/sign-out",
            "--exclude-operation-id=set_destination",  # which would connect to invented hosts
        ]
        command += ["--max-examples=25", "--request-timeout=150", "--suppress-health-check=all"]
        assert subprocess.run([*command, "--warnings=off"], cwd=tmp_path).returncode == 0
