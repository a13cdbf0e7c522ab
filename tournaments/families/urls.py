from django.urls import path

from tournaments.families.views import signups, verifications

urlpatterns = [
    path("open/join/", signups.join, name="join"),
    path("desk/grades/", signups.queue, name="grade_queue"),
    path("desk/grades/<int:pk>/", signups.review, name="review_grade"),
    path("desk/grades/verify/", verifications.verify_batch, name="verify_grades"),
    path("desk/grades/privacy/", verifications.edit_notice, name="edit_privacy_notice"),
    path("desk/grades/<int:pk>/correct/", verifications.correct, name="correct_verification"),
    path("desk/grades/<int:pk>/file/", signups.file, name="grade_file"),
    path("desk/grades/<int:pk>/take-back/", signups.take_back, name="take_back_grade"),
]
