from django.apps import AppConfig


class TitlesConfig(AppConfig):
    name = "titles"

    def ready(self) -> None:
        from federation.accounts.models import Claim
        from federation.core import wording
        from federation.privacy import registry
        from federation.web.presence import sparse_keys
        from titles.norms.models import Attempt, Norm
        from titles.norms.wording import WORDINGS
        from titles.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        wording.register(WORDINGS)
        sparse_keys.extend([Attempt.player.field, Claim.player.field, Norm.player.field])
