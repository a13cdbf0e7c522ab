from django.urls import path, re_path

from tournaments.prizes import views

ONE = r"^desk/competitions/(?P<pk>[0-9]{1,9})/prizes/(?P<kind>individual|totals|special|issuer)/"

urlpatterns = [
    path("desk/competitions/<int:pk>/prizes/", views.overview, name="prizes"),
    re_path(ONE + "$", views.edit, name="edit_prize"),
    re_path(ONE + "(?P<key>[0-9]{1,9})/$", views.edit, name="edit_prize"),
    re_path(ONE + "(?P<key>[0-9]{1,9})/remove/$", views.remove, name="remove_prize"),
]
