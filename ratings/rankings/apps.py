from django.apps import AppConfig


class RankingsConfig(AppConfig):
    name = "ratings.rankings"

    def ready(self) -> None:
        from federation.privacy import registry
        from ratings.rankings.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
