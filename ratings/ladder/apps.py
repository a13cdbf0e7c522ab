from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "ratings.ladder"
