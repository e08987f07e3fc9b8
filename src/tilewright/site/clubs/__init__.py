"""The storage, permissions, API and pages for clubs. Their rules are in `tilewright.club`."""
