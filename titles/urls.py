from django.urls import include, path, re_path

from titles.views import applications, certificates, claims, events, public, queue, tables

desk_patterns = [
    path("", queue.queue, name="title_queue"),
    path("reviews/<int:pk>/", queue.settle_doubt, name="settle_doubt"),
    path("applications/", applications.application_list, name="applications"),
    path("applications/<int:pk>/", applications.application, name="application"),
    path("applications/<int:pk>/withdraw/", applications.withdraw, name="withdraw_application"),
    path("applications/<int:pk>/form.pdf", applications.print_form, name="print_application"),
    path("apply/<str:public_id>/<slug:code>/", applications.apply, name="apply_for_title"),
    path("attachments/<int:pk>/", applications.attachment, name="attachment"),
    path("attachments/<int:pk>/remove/", applications.remove_attachment, name="remove_attachment"),
    path("claims/", claims.claim_list, name="claims"),
    path("claims/<int:pk>/confirm/", claims.confirm, name="confirm_claim"),
    path("claims/<int:pk>/end/", claims.end, name="end_claim"),
    path("claims/<int:pk>/take-back/", claims.take_back, name="take_back_claim"),
    path("categories/<int:pk>/", events.decide_category, name="decide_category"),
    path("rates/", tables.replace_rates, name="replace_rates"),
    path("routes/new/", tables.edit_route, name="edit_route"),
    path("routes/<int:pk>/", tables.edit_route, name="edit_route"),
    re_path(r"^certificates/(?P<kind>title|norm)/(?P<pk>[0-9]{1,18})/$", certificates.issue, name="issue_certificate"),
]
urlpatterns = [
    path("titles/", public.holders, name="title_holders"),
    path("titles/notices/", public.notices, name="title_notices"),
    path("titles/standards/", public.standards, name="title_standards"),
    re_path(r"^titles/rates\.(?P<extension>csv|xlsx)$", public.rates_file, name="rates_file"),
    path("titles/calculator/", public.calculator, name="norm_calculator"),
    path("titles/results/<int:pk>/", public.attempt, name="attempt"),
    path("titles/announcements/<int:pk>/", events.announcement, name="announcement"),
    path("titles/announcements/<int:pk>/notice.pdf", events.print_announcement, name="print_announcement"),
    path("titles/certificates/", certificates.find, name="find_certificate"),
    path("titles/certificates/<str:number>/", certificates.verify, name="certificate"),
    path("players/<str:public_id>/claim/", claims.claim, name="claim"),
    path("desk/events/<int:pk>/announce/", events.announce, name="announce"),
    path("desk/events/<int:pk>/propose/", events.propose_again, name="propose_again"),
    path("desk/titles/", include(desk_patterns)),
    path("", include("titles.grades.urls")),
]
