from django.urls import path

from tournaments.printouts import views

urlpatterns = [
    path("desk/open/<int:pk>/print/", views.printouts, name="printouts"),
    path("desk/open/<int:pk>/print/<slug:kind>.<slug:extension>", views.printout, name="printout"),
]
