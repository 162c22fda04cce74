"""The entry point, the command line, and where characters are kept."""

__version__ = "0.1.0"
