from django.apps import AppConfig


class NoticesConfig(AppConfig):
    name = "tournaments.notices"

    def ready(self) -> None:
        from federation.privacy import registry
        from tournaments.notices.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
