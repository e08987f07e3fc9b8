"""The searches and quizzes that Zyzzyva saves."""
