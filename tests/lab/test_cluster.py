"""A real scheduler, and workers in processes of their own that have no tables or word lists."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest
from distributed import Client, LocalCluster
from helpers import ask, on_progress, run, static_game

from tilewright import Engine, Lexicon, match, selfplay, selfplay_turns, train, train_network


@pytest.fixture(scope="module")
def small(lexicon):
    return Engine(Lexicon.from_words([word for word in lexicon if len(word) < 6], name="small"))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    home = tmp_path_factory.mktemp("workers")
    with ExitStack() as stack:
        local = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True)
        address = stack.enter_context(local).scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--no-nanny"]
        command += [
            "--nthreads=1",
            "--host=127.0.0.1",
            "--no-dashboard",
            f"--local-directory={home}",
        ]
        environment = os.environ | {"TILEWRIGHT_HOME": str(home)}
        workers = []
        for _ in range(2):
            worker = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            stack.enter_context(worker)
            stack.callback(worker.kill)
            workers.append(worker)
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


@pytest.mark.slow
def test_a_match_is_the_same_as_on_threads(cluster, small):
    for sides, games in (
        (("static", "greedy"), 300),
        (("network", "static"), 20),
        (("casual", "expert"), 4),
    ):
        here, there = (
            match(*sides, games, engines=(small, small), seed=1, scheduler=address)
            for address in (None, cluster[0])
        )
        assert replace(here, seconds=0) == replace(there, seconds=0)


@pytest.mark.slow
def test_a_log_and_arrays_are_the_same_as_on_threads(cluster, small, tmp_path):
    logs, arrays = [], []
    for address in (None, cluster[0]):
        settings = {"engine": small, "seed": 1, "scheduler": address}
        selfplay(300, log=tmp_path / "turns.csv", **settings)
        logs.append((tmp_path / "turns.csv").read_bytes())
        arrays.append([x.tobytes() for x in selfplay_turns(300, **settings).arrays().values()])
    assert logs[0] == logs[1] and arrays[0] == arrays[1]


@pytest.mark.slow
def test_a_network_is_the_same_as_on_threads(cluster, small):
    here, there = (
        train_network(40, engine=small, seed=1, scheduler=address) for address in (None, cluster[0])
    )
    assert here._weights == there._weights


def test_training_is_the_same_as_on_threads(cluster, small):
    here, there = (
        train(200, generations=1, engine=small, seed=1, scheduler=address)
        for address in (None, cluster[0])
    )
    assert here._table == there._table


@pytest.mark.slow
def test_a_review_is_the_same_as_on_threads(cluster, engine, tmp_path):
    for seed in range(3):
        static_game(engine, seed, until_bag=60 if seed else -1).write(tmp_path / f"{seed}.gcg")
    work = ("review", tmp_path, "--iterations", 20, "--seed", 1)
    here, there = ask(*work), ask(*work, "--scheduler", cluster[0])
    assert [game["turns"] for game in here["games"]] == [game["turns"] for game in there["games"]]


@pytest.mark.slow
def test_killing_a_worker_changes_nothing(cluster, small):
    address, workers = cluster
    with on_progress(3, workers[0].kill):
        there = selfplay(8000, engine=small, seed=1, scheduler=address)
    assert workers[0].wait(timeout=10) != 0
    assert replace(there, seconds=0) == replace(selfplay(8000, engine=small, seed=1), seconds=0)


@pytest.mark.slow
def test_a_scheduler_that_is_not_there_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        done = run("selfplay", "--games", 5, "--scheduler", address)
    assert done.returncode == 3 and f"no Dask scheduler answers at {address}" in done.stderr
