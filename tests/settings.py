"""The site's settings, on a throwaway data folder and free of the developer's environment."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("EVENTSITE_", "OPENAI_")) or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["EVENTSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="eventsite-tests-")
os.environ["EVENTSITE_TIME_ZONE"] = "UTC"
os.environ["EVENTSITE_RATE_LIMITS"] = "off"
os.environ["EVENTSITE_MEANING_MODEL"] = "off"
atexit.register(shutil.rmtree, os.environ["EVENTSITE_DATA_DIR"], ignore_errors=True)

from eventsite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
