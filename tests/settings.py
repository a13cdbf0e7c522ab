"""The product's settings, with a throw-away data folder."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(100_000, 20, 100)  # at the default, collecting takes a tenth of a run
os.environ["DENGJI_HOME"] = tempfile.mkdtemp(prefix="dengji-test-")
atexit.register(shutil.rmtree, os.environ["DENGJI_HOME"], ignore_errors=True)

from federation.settings import *  # noqa: E402, F403
from federation.settings import DATABASES, DENGJI_HOME  # noqa: E402

LANGUAGE_CODE = "en"
CELERY_BROKER_URL = ""
BACKUPS_KEPT = 0
STAFF_NEED_TWO_FACTORS = False  # so that `force_login` is enough; the tests of access turn it on
WHITENOISE_AUTOREFRESH = True  # or each test client would begin by listing the static files
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that the live server's threads each have a connection, as in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DENGJI_HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
