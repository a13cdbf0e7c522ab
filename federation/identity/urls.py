from django.urls import path

from federation.identity import views

urlpatterns = [
    path("desk/register/units/<int:pk>/merge/", views.merge_unit, name="merge_unit"),
    path("desk/register/units/<int:pk>/unmerge/", views.undo_unit_merge, name="undo_unit_merge"),
]
