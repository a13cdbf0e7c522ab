from django.urls import path, re_path

from titles.certificates import views

urlpatterns = [
    path("titles/certificates/", views.find, name="find_certificate"),
    path("titles/certificates/<str:number>/", views.verify, name="certificate"),
    re_path(
        r"^desk/titles/certificates/(?P<kind>title|norm)/(?P<pk>[0-9]{1,18})/$", views.issue, name="issue_certificate"
    ),
]
