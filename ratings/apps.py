from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from federation.privacy import registry
        from ratings.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
