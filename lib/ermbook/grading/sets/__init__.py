"""Setting: a master, and the handout and key that are made from it."""
