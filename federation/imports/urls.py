from django.urls import path, re_path

from federation.imports.views import flow, register

KIND = "(?P<kind>players|arbiters)"

urlpatterns = [
    path("desk/imports/<int:pk>/", flow.preview, name="table_preview"),
    path("desk/imports/<int:pk>/source/", flow.source, name="table_source"),
    path("desk/imports/<int:pk>/columns/", flow.columns, name="table_columns"),
    path("desk/imports/<int:pk>/discard/", flow.discard, name="discard_table"),
    path("desk/register/clubs/import/", register.upload_clubs, name="import_clubs"),
    re_path(rf"^desk/register/{KIND}/import/$", register.upload, name="import_register"),
    re_path(rf"^desk/register/{KIND}\.(?P<extension>csv|xlsx)$", register.export, name="export_register"),
]
