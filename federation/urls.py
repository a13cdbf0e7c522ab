"""Each feature has its URLs in its own `urls.py`, and its part of the API in its `api.py`."""

from django.urls import include, path

from federation.core import features
from federation.operations.views import server_error
from federation.web.api.base import routers
from federation.web.api.root import api

features.import_features()
for router in routers:
    api.add_router("", router)

handler500 = server_error

# Django tries the patterns one by one, and a hall asks for its live pages a hundred times a second.
modules = sorted(features.modules_named("urls"), key=lambda module: module != "tournaments.rounds.urls")

urlpatterns = [
    path("api/v1/", api.urls),
    *(path("", include(module)) for module in modules),
]
