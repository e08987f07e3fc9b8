"""Every test here runs on both databases, unless its module names one as DATABASES.

The runs on PostgreSQL count as slow tests.
"""

import pytest
import serving
from serving import hosted


def pytest_generate_tests(metafunc):
    kinds = getattr(metafunc.module, "DATABASES", ["sqlite", "postgresql"])
    kinds = [pytest.param(x, marks=[pytest.mark.slow] if x == "postgresql" else []) for x in kinds]
    metafunc.parametrize("database", kinds, indirect=True, scope="module")


@pytest.fixture(scope="module", autouse=True)
def database(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "postgresql":
            patch.setattr(serving, "database_for", request.getfixturevalue("postgres").url)
        yield request.param


@pytest.fixture(scope="module")
def host(database, tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("site")) as running:
        yield running
