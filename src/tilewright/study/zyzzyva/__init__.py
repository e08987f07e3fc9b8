"""Reads the files of Zyzzyva, the word study program, and writes its cardboxes."""
