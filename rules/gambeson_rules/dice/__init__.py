"""Dice and formulas: one parser, a roller and exact odds."""
