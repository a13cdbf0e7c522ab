from django.apps import AppConfig


class PrizesConfig(AppConfig):
    name = "tournaments.prizes"

    def ready(self) -> None:
        from federation.privacy import registry
        from tournaments.prizes.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
