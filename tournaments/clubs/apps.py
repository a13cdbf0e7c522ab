from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "tournaments.clubs"

    def ready(self) -> None:
        from federation import wording
        from federation.privacy import registry
        from tournaments.clubs.services.personal_data import PERSONAL_DATA
        from tournaments.clubs.wording import WORDINGS

        registry.register(PERSONAL_DATA)
        wording.register(WORDINGS)
