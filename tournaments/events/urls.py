from django.urls import path

from tournaments.events import feeds
from tournaments.events.views import desk, public

urlpatterns = [
    path("events/", public.calendar, name="calendar"),
    path("events.ics", feeds.calendar_feed, name="calendar_feed"),
    path("events/<str:code>/", public.event, name="event"),
    path("desk/events/", desk.event_list, name="desk_events"),
    path("desk/events/new/", desk.apply, name="new_event"),
    path("desk/events/<int:pk>/change/", desk.change, name="change_event"),
    path("desk/events/<int:pk>/sanction/", desk.sanction, name="sanction"),
    path("desk/events/<int:pk>/withdraw/", desk.withdraw, name="withdraw_event"),
    path("desk/events/<int:pk>/call-off/", desk.call_off, name="call_off_event"),
    path("desk/events/<int:pk>/bring-back/", desk.bring_back, name="bring_back_event"),
]
