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

urlpatterns = [
    path("api/v1/", api.urls),
    *(path("", include(module)) for module in features.modules_named("urls")),
]
