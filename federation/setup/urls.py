from django.urls import path

from federation.setup import views

urlpatterns = [
    path("desk/setup/", views.setup, name="setup"),
    path("desk/setup/rules/", views.review_rules, name="review_rules"),
]
