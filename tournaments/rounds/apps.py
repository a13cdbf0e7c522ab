from django.apps import AppConfig


class RoundsConfig(AppConfig):
    name = "tournaments.rounds"

    def ready(self) -> None:
        from federation import extensions
        from federation.privacy import registry
        from tournaments import extensions as events
        from tournaments.clubs import extensions as clubs
        from tournaments.rounds.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        clubs.withdrawal_checks.add("tournaments.rounds.services.starters.refuse_withdrawal_once_paired")
        clubs.start_numbers.add("tournaments.rounds.services.starters.numbers_of_entries")
        clubs.meeting_panels.add("tournaments.rounds.views.public.meeting_panel")
        events.public_event_panels.add("tournaments.rounds.views.public.event_panel", order=10)
        extensions.home_panels.add("tournaments.rounds.views.home.in_play_panel", order=0)
        extensions.api_routers.append("tournaments.rounds.api.router")
        extensions.demo_steps.add("tournaments.rounds.demo.load", order=92)
