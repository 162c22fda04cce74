"""At the table: what a roll asks, what its dice mean, and what follows from them."""
