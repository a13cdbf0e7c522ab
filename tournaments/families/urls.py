from django.urls import path

from tournaments.families.views import family, signups, verifications

urlpatterns = [
    path("family/", family.family, name="family"),
    path("family/<str:public_id>/club/", family.change_club, name="change_club"),
    path("players/<str:public_id>/claim/", signups.join, name="claim"),
    # Stored messages link to this.
    path("desk/titles/claims/", verifications.queue),
    path("open/join/", signups.join, name="join"),
    path("desk/grades/", verifications.queue, name="grade_queue"),
    path("desk/grades/<int:pk>/", verifications.review, name="review_grade"),
    path("desk/grades/verify/", verifications.verify_batch, name="verify_grades"),
    path("desk/grades/privacy/", verifications.edit_notice, name="edit_privacy_notice"),
    path("desk/grades/<int:pk>/correct/", verifications.correct, name="correct_verification"),
    path("desk/grades/<int:pk>/file/", signups.file, name="grade_file"),
    path("desk/grades/<int:pk>/resend/", signups.resend, name="resend_certificate"),
    path("desk/grades/<int:pk>/take-back/", signups.take_back, name="take_back_grade"),
]
