"""Readers for the files of Zyzzyva, the word study program: cardboxes, searches and quizzes."""
