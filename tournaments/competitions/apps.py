from django.apps import AppConfig


class CompetitionsConfig(AppConfig):
    name = "tournaments.competitions"
    label = "clubs"  # audit rows and backups store it

    def ready(self) -> None:
        from federation.core import wording
        from federation.privacy import registry
        from tournaments.competitions.personal_data import PERSONAL_DATA
        from tournaments.competitions.wording import WORDINGS

        registry.register(PERSONAL_DATA)
        wording.register(WORDINGS)
