from django.apps import AppConfig


class EnteringConfig(AppConfig):
    name = "tournaments.entering"

    def ready(self) -> None:
        from federation.privacy import registry
        from tournaments.entering.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
