from django.apps import AppConfig


class CorrectionsConfig(AppConfig):
    name = "tournaments.corrections"

    def ready(self) -> None:
        from federation.accounts.signals import entrusting_keys
        from federation.privacy import registry
        from tournaments.corrections.personal_data import PERSONAL_DATA
        from tournaments.events.models import Event

        registry.register(PERSONAL_DATA)
        entrusting_keys.extend([Event.pairing_officer.field, Event.applicant.field])
