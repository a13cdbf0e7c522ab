from django.urls import path, re_path

from titles.norms.views import events, public, rates

urlpatterns = [
    path("titles/standards/", public.standards, name="title_standards"),
    re_path(r"^titles/rates\.(?P<extension>csv|xlsx)$", public.rates_file, name="rates_file"),
    path("titles/calculator/", public.calculator, name="norm_calculator"),
    path("titles/results/<int:pk>/", public.attempt, name="attempt"),
    path("titles/announcements/<int:pk>/", events.announcement, name="announcement"),
    path("titles/announcements/<int:pk>/notice.pdf", events.print_announcement, name="print_announcement"),
    path("desk/events/<int:pk>/announce/", events.announce, name="announce"),
    path("desk/titles/categories/<int:pk>/", events.decide_category, name="decide_category"),
    path("desk/titles/rates/", rates.replace_rates, name="replace_rates"),
]
