"""The folders for the user's data and for the cache. `TILEWRIGHT_HOME` overrides both."""

import os
from pathlib import Path

HOME_VARIABLE = "TILEWRIGHT_HOME"


def data_folder() -> Path:
    if home := os.environ.get(HOME_VARIABLE):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("tilewright", appauthor=False)


def cache_folder() -> Path:
    if os.environ.get(HOME_VARIABLE):
        return data_folder() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("tilewright", appauthor=False)
