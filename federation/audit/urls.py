from django.urls import path

from federation.audit.views import log

urlpatterns = [
    path("desk/audit/", log.audit_log, name="audit_log"),
]
