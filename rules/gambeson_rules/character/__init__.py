"""What a file holds: the player's choices as frozen models, and never a derived number."""
