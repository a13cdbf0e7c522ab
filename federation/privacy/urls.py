from django.urls import re_path

from federation.privacy import views

PERSON = r"^desk/data/(?P<kind>players|arbiters)/(?P<pk>[0-9]{1,18})/"

urlpatterns = [
    re_path(f"{PERSON}$", views.held, name="personal_data"),
    re_path(f"{PERSON}download/$", views.copy, name="download_personal_data"),
    re_path(f"{PERSON}erase/$", views.erase, name="erase_person"),
]
