from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

SERVICES, PANELS = "tournaments.corrections.services", "tournaments.corrections.views.panels"
VERIFYING = "tournaments.corrections.verifying"


class CorrectionsConfig(AppConfig):
    name = "tournaments.corrections"

    def ready(self) -> None:
        from federation import extensions
        from federation.access import Can
        from federation.extensions import Link
        from federation.models import Player
        from federation.privacy import registry
        from ratings.extensions import period_panels, unapproved_results, verifiers
        from ratings.revising import revision_listeners
        from tournaments import extensions as events
        from tournaments.corrections.models import Move
        from tournaments.corrections.services.personal_data import PERSONAL_DATA
        from tournaments.models import Event

        registry.register(PERSONAL_DATA)
        revision_listeners.add(f"{SERVICES}.comparing.compare_revisions")
        events.approval_listeners.add(f"{VERIFYING}.seals.follow_approval")
        extensions.merge_listeners.add(f"{VERIFYING}.seals.follow_merge")
        unapproved_results.add(f"{VERIFYING}.checks.unapproved_results")
        verifiers.add(f"{VERIFYING}.checks.reports")
        verifiers.add(f"{VERIFYING}.checks.notices")
        events.approval_listeners.add(f"{SERVICES}.complaints.follow_approval")
        extensions.entrusting_keys += [Event.pairing_officer.field, Event.applicant.field]
        extensions.events_under_ban.add("tournaments.tracks.discipline.events_under")
        extensions.job_handlers["preview"] = f"{SERVICES}.previewing.run_preview"
        extensions.job_handlers["revise"] = f"{SERVICES}.committing.revise_lists"
        extensions.job_handlers["duplicates"] = f"{SERVICES}.duplicates.find_duplicates"
        extensions.job_handlers["verify"] = f"{SERVICES}.checking.verify_lists"
        extensions.schedule.add(f"{SERVICES}.committing.finish_signed_off")
        extensions.schedule.add(f"{SERVICES}.comparing.purge")
        extensions.schedule.add(f"{SERVICES}.duplicates.search_weekly")
        extensions.schedule.add(f"{SERVICES}.checking.verify_nightly")
        extensions.desk_panels.add(f"{PANELS}.desk_panel", order=15)
        extensions.desk_panels.add(f"{PANELS}.verification_panel", order=35)
        extensions.player_panels.add(f"{PANELS}.player_panel", order=90)
        extensions.sparse_keys += [Move.player.field, Player.merged_into.field]
        events.event_desk_panels.add(f"{PANELS}.event_desk_panel", order=90)
        events.public_event_panels.add(f"{PANELS}.public_event_panel", order=90)
        period_panels.add(f"{PANELS}.period_panel", order=90)
        extensions.desk_links.append(Link(35, _("Corrections"), "corrections", Can.SEE_STAFF_PAGES))
        extensions.demo_steps.add("tournaments.corrections.demo.load", order=95)
