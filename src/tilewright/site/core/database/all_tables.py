"""The tables of all features together. Any change to a table needs a migration.

Times are seconds since 1970, except those marked as uptime: see `site/core/uptime.py`.
"""

from tilewright.site.app import FEATURES
from tilewright.site.core.database.columns import metadata
from tilewright.site.core.feature import import_feature_modules

__all__ = ["metadata"]

for _feature in ("core", *FEATURES):
    import_feature_modules(_feature, "tables.py")
