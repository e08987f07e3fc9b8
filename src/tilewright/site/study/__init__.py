"""Each person's cards, quizzes, lists and phrases, and the judge's stations."""
