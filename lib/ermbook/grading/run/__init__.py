"""Running: a notebook's code in a kernel, and the tests of its answers."""
