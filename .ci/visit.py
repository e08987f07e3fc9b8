"""Starts the installed site, and asks for each kind of file that it must have been packed with."""

import re
import subprocess
import sys
import urllib.request

command = [sys.executable, "-m", "tilewright", "serve", "--port=0", "--no-browser"]
command += ["--telnet-port=0"]
pages = ("", "reference/champions", "reference/word-lists", "static/play/pages/game.js")
pages += ("words?q=playability:1", "words/editions", "study", "clubs/score-sheet", "clubs/clock")
pages += ("duplicate", "workshop")
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        [address] = re.findall(r"http://\S+", server.stdout.readline())
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for page in pages:
            print(direct.open(f"{address}/{page}", timeout=60).status, f"/{page}")
    finally:
        server.terminate()
