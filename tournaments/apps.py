from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from federation import wording
        from federation.privacy import registry
        from tournaments.services.personal_data import PERSONAL_DATA
        from tournaments.wording import checks, files, reports

        registry.register(PERSONAL_DATA)
        wording.register({**checks.WORDINGS, **files.WORDINGS, **reports.WORDINGS})
