from django.apps import AppConfig


class FederationConfig(AppConfig):
    name = "federation"

    def ready(self) -> None:
        from federation.core import features, wording
        from federation.core.tables import wording as table_wording
        from federation.discipline.wording import WORDINGS
        from federation.personal_data import PERSONAL_DATA
        from federation.privacy import registry

        registry.register(PERSONAL_DATA)
        wording.register({**table_wording.WORDINGS, **WORDINGS})
        features.connect_receivers()
