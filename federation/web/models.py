from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """This is a form that has just been posted, and where it led. It is kept for minutes, to answer a second tap."""

    key = models.CharField(max_length=64, primary_key=True)
    at = models.DateTimeField(default=timezone.now)
    location = models.TextField(blank=True)  # empty until the first tap is answered
    cookies = models.JSONField(default=list)
