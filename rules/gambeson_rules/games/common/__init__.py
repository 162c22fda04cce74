"""Rules and form fields that several games have in common."""
