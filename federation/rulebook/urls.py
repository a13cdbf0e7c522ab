from django.urls import path

from federation.rulebook import views

urlpatterns = [
    path("desk/rulebook/", views.rulebook, name="rulebook"),
    path("desk/rulebook/<int:number>/", views.rulebook, name="rulebook"),
    path("desk/rulebook/new/", views.edit_rulebook, name="edit_rulebook"),
]
