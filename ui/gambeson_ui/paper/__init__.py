"""Printing and export. Nothing here is imported until it is first used."""
