"""Word study on the site: each player's cards, quizzes, saved lists and anamonics."""
