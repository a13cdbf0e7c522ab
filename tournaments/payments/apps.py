from django.apps import AppConfig


class PaymentsConfig(AppConfig):
    name = "tournaments.payments"

    def ready(self) -> None:
        from federation.privacy import registry
        from tournaments.payments.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
