"""Python's side of Rowan. The kernel itself is the `rowan` program, which needs no Python."""
