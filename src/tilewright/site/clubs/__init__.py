"""The clubs on a site: their storage, permissions, API and pages. The rules are in
`tilewright.club`."""
