from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "ratings.ladder"

    def ready(self) -> None:
        from federation.accounts.signals import entrusting_keys
        from federation.privacy import registry
        from ratings.ladder.models import Room
        from ratings.ladder.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        entrusting_keys.append(Room.organiser.field)
