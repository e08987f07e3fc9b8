"""Learning words: searches, stems, questions and when to ask them again."""
