from django.apps import AppConfig


class TitlesConfig(AppConfig):
    name = "titles"

    def ready(self) -> None:
        from federation import extensions, wording
        from federation.models import Claim
        from federation.privacy import registry
        from titles.models import Attempt, Norm
        from titles.services.personal_data import PERSONAL_DATA
        from titles.wording import WORDINGS

        registry.register(PERSONAL_DATA)
        wording.register(WORDINGS)
        extensions.sparse_keys += [Attempt.player.field, Claim.player.field, Norm.player.field]
