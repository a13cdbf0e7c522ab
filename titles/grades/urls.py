from django.urls import path, re_path

from titles.grades.views import certificates, families, promotions, records

EVENT = "desk/events/<int:pk>/"

urlpatterns = [
    path("titles/grades/", records.promotion_table, name="promotion_table"),
    re_path(r"^titles/grades\.(?P<extension>csv|xlsx)$", records.table_file, name="promotion_table_file"),
    path("desk/titles/grades/", promotions.grade_events, name="grade_events"),
    path("desk/titles/grades/table/", records.edit_table, name="edit_promotion_table"),
    path("desk/titles/grades/record/", records.record_awards, name="record_grades"),
    path("desk/titles/grades/design/", certificates.edit_design, name="certificate_design"),
    path("desk/titles/grades/design/sample.pdf", certificates.sample, name="certificate_sample"),
    path("desk/titles/promotions/<int:pk>/refuse/", promotions.refuse, name="refuse_promotion"),
    path("desk/titles/promotions/<int:pk>/again/", promotions.propose_again, name="propose_promotion_again"),
    path("desk/titles/batches/<int:pk>/", certificates.batch, name="certificate_batch"),
    path("desk/titles/batches/<int:pk>/certificates.pdf", certificates.batch_file, name="certificate_batch_file"),
    path("desk/pupils/", families.pupils, name="pupils"),
    path(EVENT + "ceiling/", promotions.set_ceiling, name="set_ceiling"),
    path(EVENT + "promotions/", promotions.promotions, name="promotions"),
    path(EVENT + "certificates/", certificates.start_batch, name="print_certificates"),
]
