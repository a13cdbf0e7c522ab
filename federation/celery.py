"""`celery --app federation.celery worker` and `beat` start from here."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "federation.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")  # they would load every page's code into a worker

app = Celery("dengji", include=["federation.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
