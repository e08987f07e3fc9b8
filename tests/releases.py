"""Running this file with a version keeps, in data/releases, what users can store with it."""

import json
import os
import sys
import tempfile
from pathlib import Path

from events import Event
from helpers import DATA, ask, static_game, written
from serving import best_move, eventually, hosted, play_out

from tilewright import Engine

NIGHT = "2031-03-04"
ROWS = ["=...#...=", *["........."] * 3, "'...-...\"", *["........."] * 2]
TILES = [{"letter": x, "count": 3, "points": n + 1} for n, x in enumerate("AEIORSTNL")]


def keep(folder, scratch):
    with hosted(Path(os.environ["TILEWRIGHT_HOME"])) as host:
        owner, other = host.owner(), host.member("Bo Marsh")
        ask("lexicon", "add", written(scratch, "few.txt", "CAT a pet\nCATS\nQI\n"))
        ask("lexicon", "make", "fewer", "--from", "few", "--delete", "QI")
        paths = ["/me", "/me/belongings", "/choices", "/words/editions/fewer", "/settings"]
        for fill in (_play, _study, _direct, _organise):
            paths += fill(owner, other, host, folder)
        answers = {path: owner.ask("GET", path) for path in paths}
        token = other.ask("POST", "/me/tokens", {})["secret"]
        ask("backup", folder / "backup.zip")
    game = static_game(Engine(), 1, until_bag=50)
    game.save(folder / "game.json")
    told = {"token": token, "scores": game.scores, "answers": answers}
    (folder / "expected.json").write_text(json.dumps(told, separators=(",", ":")), "utf-8")


def _play(owner, other, host, _):
    finished = host.pair(owner, other, rated=True)[2]
    owner.ask("POST", f"/games/{finished}/chat", {"text": "Good luck"})
    play_out(finished, owner, other)
    owner.ask("POST", f"/games/{finished}/review", {"seconds": 0.05})
    eventually(lambda: owner.ask("GET", f"/games/{finished}/review")["status"] == "done")
    drawn = {"name": "Small", "rows": ROWS, "start": [4, 4], "tiles": TILES, "blanks": 1}
    design = owner.ask("POST", "/designs", drawn)["id"]
    live = host.pair(owner, other, days=3, challenge="void")[2]
    owner.move(live, best_move(owner.game(live)))
    owner.ask("PUT", f"/games/{live}/notepad", {"text": "Z is out"})
    record = owner.upload(b">A: ACT 8G CAT +10 10\n>B: S 8G ...S +6 6\n", event="Spring")
    sitting = owner.ask("POST", "/duplicate", {"seconds": 600})["id"]
    return [
        *(f"/games/{finished}{part}" for part in ("", "/chat", "/review")),
        *(f"/games/{live}{part}" for part in ("", "/notepad")),
        f"/library/sheets/{record}",
        f"/designs/{design}",
        f"/duplicate/{sitting}",
        f"/players/{owner.name}",
    ]


def _study(owner, _, __, folder):
    owner.ask("POST", "/study/lists", {"name": "Short", "query": "words:QI,ZA"})
    owner.ask("PUT", "/study/anamonics/TSUNAMI", {"phrase": "coastal harm"})
    quiz = owner.ask("POST", "/study/quizzes", {"query": "words:QI,ZA,JO"})["id"]
    for step in ("reveal", "next"):
        owner.ask("POST", f"/study/quizzes/{quiz}/{step}", {"number": 1})
    (folder / "study.zip").write_bytes(owner.get("/study/export").content)
    station = owner.ask("POST", "/judge/stations", {})["id"]
    owner.ask("POST", f"/judge/stations/{station}/challenges", {"words": "QI", "count": 1})
    parts = "cards", "lists", "anamonics", "settings", f"quizzes/{quiz}"
    return [*(f"/study/{part}" for part in parts), "/judge/log"]


def _direct(owner, other, _, folder):
    event = Event(owner, 5, 3).pair()
    event.hand_code(other, 2)
    for game in event.games():
        if len(game["players"]) == 2:
            event.act("score", round=1, player=game["players"][0], score=412, against=388)
    event.pair(2)
    (folder / "spring.event").write_bytes(owner.get(f"{event.path}/export/event").content)
    ratings = owner.ask("POST", "/ratings", {"events": [event.id]})["id"]
    parts = "desk", "history", "divisions/1/rounds/2", "pages/standings"
    return [*(f"{event.path}/{part}" for part in parts), f"/ratings/{ratings}/pages/list"]


def _organise(owner, other, _, folder):
    club = "/clubs/" + owner.ask("POST", "/clubs", {"name": "Mill Lane"})["id"]
    card = {"names": ["Léa Moreau", "Bo Marsh"], "scores": [412, 377], "bingos": ["RETAINS 74", ""]}
    owner.ask("POST", f"{club}/nights/{NIGHT}/results", {"games": [card]})
    other.ask("POST", f"{club}/members/2/claim")
    owner.ask("PATCH", f"{club}/members/2", {"claim": True})
    (folder / "club.xlsx").write_bytes(owner.get(f"{club}/export/xlsx").content)
    return [club, f"{club}/members", f"{club}/nights/{NIGHT}"]


if __name__ == "__main__":
    (kept := DATA / "releases" / sys.argv[1]).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TILEWRIGHT_HOME"] = str(Path(scratch, "home"))
        keep(kept, Path(scratch))
