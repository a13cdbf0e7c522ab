from django.apps import AppConfig


class TitlesConfig(AppConfig):
    name = "titles"

    def ready(self) -> None:
        from federation.core import wording
        from federation.privacy import registry
        from titles.norms.wording import WORDINGS
        from titles.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        wording.register(WORDINGS)
