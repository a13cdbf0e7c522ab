from django.apps import AppConfig


class HallConfig(AppConfig):
    name = "tournaments.hall"

    def ready(self) -> None:
        from federation.privacy import registry
        from tournaments.hall.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
