"""Word search, stems and editions of word lists."""
