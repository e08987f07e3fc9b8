"""Word study: the word index and its searches, stems, quiz questions and card scheduling.

This package stores nothing about any player. Their cards and quizzes are kept by `site.study`.
"""
