from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubsConfig(AppConfig):
    name = "tournaments.clubs"

    def ready(self) -> None:
        from federation import extensions, wording
        from federation.access import Can
        from federation.extensions import Link
        from federation.privacy import registry
        from tournaments import extensions as events
        from tournaments.clubs.services.personal_data import PERSONAL_DATA
        from tournaments.clubs.wording import WORDINGS

        registry.register(PERSONAL_DATA)
        wording.register(WORDINGS)
        events.field_checks.add("tournaments.clubs.admission.check_field")
        events.chosen_aliases.add("tournaments.clubs.admission.chosen_aliases")
        events.open_report_listeners.add("tournaments.clubs.services.meetings.approve_if_trusted")
        events.privacy_listeners.add("tournaments.clubs.services.meetings.follow_promise")
        events.approval_listeners.add("tournaments.clubs.services.entries.adopt_newcomers")
        events.life_listeners.add("tournaments.clubs.services.meetings.follow_life")
        events.rescheduling_listeners.add("tournaments.clubs.services.meetings.follow_rescheduling")
        events.event_desk_panels.add("tournaments.clubs.views.desk.event_desk_panel")
        events.public_event_panels.add("tournaments.clubs.views.public.event_panel")
        extensions.schedule.add("tournaments.clubs.services.kept_files.discard_old")
        extensions.desk_panels.add("tournaments.clubs.views.desk.desk_panel", order=15)
        extensions.demo_steps.add("tournaments.clubs.demo.load", order=90)
        extensions.home_links.append(Link(35, _("Open events"), "open_events", system="grades", unless="open"))
        extensions.desk_links.append(Link(45, _("Competitions"), "meetings", Can.ORGANISE))
        extensions.desk_links.append(Link(46, _("Grades"), "grade_queue", Can.VERIFY_GRADES, "grades"))
