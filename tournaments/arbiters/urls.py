from django.urls import path

from tournaments.arbiters import views

urlpatterns = [
    path("desk/arbiters/<int:pk>/", views.work_record, name="work_record"),
    path("desk/arbiters/<int:pk>/record.xlsx", views.work_record, {"as_file": True}, name="work_record_file"),
]
