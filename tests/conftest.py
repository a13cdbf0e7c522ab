import gc

import pytest
from django.apps import apps
from django.db import connection
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from federation.site.models import Federation
from tests import defaults
from tests.caches import clear_after_writes_by_hand, clear_caches
from tests.club import Club
from tests.ratings.rankings.circuit import Circuit
from tests.snapshots import reused
from tests.world import World

hypothesis_settings.register_profile("thorough", deadline=None, database=None)
hypothesis_settings.register_profile("project", hypothesis_settings.get_profile("thorough"), max_examples=25)


def pytest_configure(config):
    hypothesis_settings.load_profile(config.getoption("hypothesis_profile") or "project")


def pytest_collection_finish():
    gc.freeze()  # so that no collection walks the imported modules again


@receiver(post_migrate, sender=apps.get_app_config("federation"))
def add_defaults(**signal):
    """The rows that migrations leave, once the tables are made, and again when a test has emptied them."""
    if not Federation.objects.exists():
        defaults.add_defaults()


@pytest.fixture(autouse=True)
def default_language():
    """A request leaves its language active in this thread."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def empty_caches():
    clear_caches()
    with connection.execute_wrapper(clear_after_writes_by_hand):
        yield


@pytest.fixture
def world(db):
    """A small federation with its opening list of 2024-01, and a person in each role."""
    return reused(World)()


@pytest.fixture
def club(world):
    return reused(Club)(world)


@pytest.fixture
def client_of():
    def log_in(user):
        client = Client()
        client.force_login(user)
        return client

    return log_in


@pytest.fixture
def circuit(world):
    return Circuit(world)
