from django.apps import AppConfig


class CorrectionsConfig(AppConfig):
    name = "tournaments.corrections"

    def ready(self) -> None:
        from federation.extensions import entrusting_keys, sparse_keys
        from federation.models import Player
        from federation.privacy import registry
        from tournaments.corrections.models import Move
        from tournaments.corrections.services.personal_data import PERSONAL_DATA
        from tournaments.models import Event

        registry.register(PERSONAL_DATA)
        entrusting_keys.extend([Event.pairing_officer.field, Event.applicant.field])
        sparse_keys.extend([Move.player.field, Player.merged_into.field])
