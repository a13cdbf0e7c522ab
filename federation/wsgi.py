import gc
import os
import threading

from django.core.wsgi import get_wsgi_application
from django.utils.translation import trans_real

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")

application = get_wsgi_application()

# At Python's default, looking for cycles takes a quarter of a large report's page, in pauses that every thread shares.
gc.set_threshold(50_000)

# Django keeps the active language behind one lock, for async views, which Dengji has none of. Under load, threads queue
# at that lock for every translated word.
trans_real._active = threading.local()  # type: ignore[attr-defined]
