from django.urls import path

from titles.applications.views import applications, public, queue, routes

urlpatterns = [
    path("titles/", public.holders, name="title_holders"),
    path("titles/notices/", public.notices, name="title_notices"),
    path("desk/events/<int:pk>/propose/", queue.propose_again, name="propose_again"),
    path("desk/titles/", queue.queue, name="title_queue"),
    path("desk/titles/reviews/<int:pk>/", queue.settle_review, name="settle_review"),
    path("desk/titles/applications/", applications.application_list, name="applications"),
    path("desk/titles/applications/<int:pk>/", applications.application, name="application"),
    path("desk/titles/applications/<int:pk>/withdraw/", applications.withdraw, name="withdraw_application"),
    path("desk/titles/applications/<int:pk>/form.pdf", applications.print_form, name="print_application"),
    path("desk/titles/apply/<str:public_id>/<slug:code>/", applications.apply, name="apply_for_title"),
    path("desk/titles/attachments/<int:pk>/", applications.attachment, name="attachment"),
    path("desk/titles/attachments/<int:pk>/remove/", applications.remove_attachment, name="remove_attachment"),
    path("desk/titles/routes/new/", routes.edit_route, name="edit_route"),
    path("desk/titles/routes/<int:pk>/", routes.edit_route, name="edit_route"),
]
