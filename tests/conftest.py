import os

import pytest
from hypothesis import HealthCheck, settings

from tilewright import Engine, Lexicon

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=1200
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(scope="session", autouse=True)
def common_home(tmp_path_factory):
    """One folder for most tests, so that the bundled list's tables are built once."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TILEWRIGHT_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty folder, for tests that install or damage things."""
    monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def postgres():
    from daemons import Postgres, or_skip

    with or_skip(Postgres) as server:
        yield server


@pytest.fixture(scope="session")
def lexicon(common_home):
    return Lexicon.load("open")


@pytest.fixture(scope="session")
def engine(lexicon):
    return Engine(lexicon)
