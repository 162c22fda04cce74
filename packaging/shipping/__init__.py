"""What build.py and the PyInstaller spec are made of. None of it ships with the app."""
