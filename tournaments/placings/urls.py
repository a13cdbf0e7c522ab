from django.urls import path

from tournaments.placings import views

urlpatterns = [
    path("desk/events/<int:pk>/level/", views.level, name="event_level"),
    path("desk/rankings/old-results/", views.old_results, name="old_results"),
    path("desk/rankings/old-results/<str:code>/remove/", views.remove_old_results, name="remove_old_results"),
]
