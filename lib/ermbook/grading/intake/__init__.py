"""Intake: the files handed in, whose each is, and which one counts."""
