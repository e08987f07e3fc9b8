"""The site's word search, stems, and editions (word lists made from others and corrections)."""
