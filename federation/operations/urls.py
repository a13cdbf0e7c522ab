from django.urls import path

from federation.operations import views

urlpatterns = [
    path("health/", views.health_report, name="health"),
    path("desk/status/", views.status, name="status"),
    path("desk/status/<int:pk>/retry/", views.retry_job, name="retry_job"),
]
