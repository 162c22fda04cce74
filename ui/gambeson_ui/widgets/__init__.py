"""Widgets that know nothing of any particular page."""
