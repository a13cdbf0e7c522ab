from django.urls import path

from tournaments.events.views import desk, public

urlpatterns = [
    path("events/<str:code>/", public.event, name="event"),
    path("desk/events/<int:pk>/change/", desk.change, name="change_event"),
    path("desk/events/<int:pk>/sanction/", desk.sanction, name="sanction"),
    path("desk/events/<int:pk>/withdraw/", desk.withdraw, name="withdraw_event"),
    path("desk/events/<int:pk>/call-off/", desk.call_off, name="call_off_event"),
    path("desk/events/<int:pk>/bring-back/", desk.bring_back, name="bring_back_event"),
]
