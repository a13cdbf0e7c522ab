from django.apps import AppConfig


class StatisticsConfig(AppConfig):
    name = "titles.statistics"
