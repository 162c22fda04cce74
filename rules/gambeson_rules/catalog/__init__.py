"""A game's published races, classes, gear, feats and spells, and copying them into a character."""
