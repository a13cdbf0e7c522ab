from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from hypothesis import settings as hypothesis_settings

from federation.models import Federation
from tests.club import Club
from tests.world import World

hypothesis_settings.register_profile("project", deadline=None, database=None)
hypothesis_settings.load_profile("project")


@pytest.fixture
def world(db):
    """A small federation with its opening list of 2024-01, and a person in each role."""
    if not Federation.objects.exists():
        # A test with real transactions empties the tables, the migration's defaults too.
        for app in ("federation", "titles"):
            import_module(f"{app}.migrations.0002_defaults").add_defaults(apps, None)
    return World()


@pytest.fixture
def club(world):
    return Club(world)


@pytest.fixture
def client_of():
    def log_in(user):
        client = Client()
        client.force_login(user)
        return client

    return log_in
