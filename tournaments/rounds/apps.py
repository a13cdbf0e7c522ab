from django.apps import AppConfig


class RoundsConfig(AppConfig):
    name = "tournaments.rounds"

    def ready(self) -> None:
        from federation.privacy import registry
        from tournaments.rounds.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
