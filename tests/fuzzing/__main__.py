"""A long run, from tests/: python -m fuzzing READER FIRST_SEED COUNT"""

import sys

from fuzzing import fuzz
from gambeson_app.assembly import application

application()  # a PDF needs its fonts
first, count = map(int, sys.argv[2:])
fuzz(sys.argv[1], range(first, first + count))
