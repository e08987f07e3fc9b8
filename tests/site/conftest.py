import pytest
from serving import hosted


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("site")) as running:
        yield running
