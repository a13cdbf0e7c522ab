from django.urls import path, re_path

from federation.imports import views

KIND = "(?P<kind>players|arbiters)"

urlpatterns = [
    path("desk/register/imports/<int:pk>/", views.preview, name="import_preview"),
    re_path(rf"^desk/register/{KIND}/import/$", views.upload, name="import_register"),
    re_path(rf"^desk/register/{KIND}\.(?P<extension>csv|xlsx)$", views.export, name="export_register"),
]
