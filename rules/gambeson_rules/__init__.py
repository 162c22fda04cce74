"""The rules core: no Qt, no files, no clock and no global randomness."""
