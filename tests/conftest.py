import os

from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=120, database=None
)
settings.load_profile("seeded")
