from django.urls import path

from federation.site import views
from federation.site.public_url import views as public_url

urlpatterns = [
    path("logo/", views.logo, name="logo"),
    path("desk/site/", views.appearance, name="appearance"),
    path("desk/public-url/", public_url.edit_public_url, name="public_url"),
    path("desk/systems/", views.systems, name="systems"),
]
