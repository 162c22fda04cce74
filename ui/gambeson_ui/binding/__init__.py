"""The one way in which widgets are tied to models."""
