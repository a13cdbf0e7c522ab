from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from federation import extensions, wording
        from federation.extensions import Link
        from federation.identity.extensions import unit_move_listeners
        from federation.privacy import registry
        from ratings.extensions import period_panels, verifiers
        from tournaments import extensions as events
        from tournaments.services.personal_data import PERSONAL_DATA
        from tournaments.wording import checks, files, reports

        registry.register(PERSONAL_DATA)
        wording.register({**checks.WORDINGS, **files.WORDINGS, **reports.WORDINGS})
        extensions.schedule.add("tournaments.services.reminders.send_reminders")
        extensions.desk_panels.add("tournaments.views.panels.desk_panel", order=10)
        extensions.desk_panels.add("tournaments.arbiters.views.desk_panel", order=85)
        unit_move_listeners.add("tournaments.services.hosts.follow_unit")
        extensions.demo_steps.add("tournaments.demo.seasons.load", order=10)
        extensions.public_links.append(Link(30, _("Calendar"), "calendar"))
        extensions.desk_links.append(Link(10, _("Events"), "desk_events"))
        extensions.unit_panels.add("tournaments.views.public.unit_panel", order=20)
        extensions.player_panels.add("tournaments.views.public.player_panel", order=60)
        extensions.sitemaps["events"] = "tournaments.feeds.EventSitemap"
        extensions.api_routers.append("tournaments.api.router")
        period_panels.add("tournaments.views.panels.outstanding_reports")
        events.approval_listeners.add("tournaments.placings.levels.follow_approval")
        events.void_listeners.add("tournaments.placings.levels.hand_down")
        events.event_desk_panels.add("tournaments.placings.views.event_desk_panel", order=40, system="rankings")
        events.public_event_panels.add("tournaments.placings.views.public_event_panel", order=40, system="rankings")
        extensions.merge_listeners.add("tournaments.placings.levels.follow_merge")
        extensions.demo_steps.add("tournaments.placings.demo.load", order=98)
        verifiers.add("tournaments.placings.levels.faults")
