from django.urls import path

from federation.identity import views

urlpatterns = [
    path("desk/register/players/<int:pk>/changes/<int:former_pk>/undo/", views.undo_change, name="undo_change"),
    path("desk/register/units/<int:pk>/merge/", views.merge_unit, name="merge_unit"),
    path("desk/register/units/<int:pk>/unmerge/", views.undo_unit_merge, name="undo_unit_merge"),
]
