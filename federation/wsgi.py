import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")

application = get_wsgi_application()

# At Python's default, looking for cycles takes a quarter of a large report's page, in pauses that every thread shares.
gc.set_threshold(50_000)
