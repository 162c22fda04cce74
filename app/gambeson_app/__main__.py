import sys

from gambeson_app.main import main

sys.exit(main())
