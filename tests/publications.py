"""Sets and follows a destination through a running site's API."""

import io
import zipfile

from file_servers import PASSWORD, USER
from serving import eventually


def on(server, **more):
    place = {"protocol": server.protocol, "host": "127.0.0.1", "port": server.port, "user": USER}
    return place | {"folder": "www/spring", "password": PASSWORD} | more


def in_folder(folder, **more):
    return {"protocol": "folder", "folder": str(folder), **more}


def reaches(visitor, path, state):
    return eventually(lambda: (x := visitor.ask("GET", path))["state"] == state and x)


def exported(visitor, path):
    with zipfile.ZipFile(io.BytesIO(visitor.get(f"{path}/export/site").content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def score(event, board, points=400):
    player = event.games()[board]["players"][0]
    event.act("score", round=1, player=player, score=points, against=300)
