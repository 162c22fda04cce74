"""The commands that need no window. Each module has a `run` that takes the parsed arguments."""
