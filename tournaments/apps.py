from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from federation.core import wording
        from federation.privacy import registry
        from tournaments.personal_data import PERSONAL_DATA
        from tournaments.placings import wording as placings
        from tournaments.reports.wording import checks, files, reports

        registry.register(PERSONAL_DATA)
        wording.register({**checks.WORDINGS, **files.WORDINGS, **reports.WORDINGS, **placings.WORDINGS})
