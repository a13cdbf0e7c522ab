from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TitlesConfig(AppConfig):
    name = "titles"

    def ready(self) -> None:
        from federation import extensions, wording
        from federation.access import Can
        from federation.extensions import Link
        from federation.models import Claim
        from federation.privacy import registry
        from ratings.extensions import rules_panels, verifiers
        from titles.models import Attempt, Norm
        from titles.services.personal_data import PERSONAL_DATA
        from titles.wording import WORDINGS
        from tournaments import extensions as events
        from tournaments.corrections.extensions import holdings
        from tournaments.rounds.extensions import card_panels

        registry.register(PERSONAL_DATA)
        wording.register(WORDINGS)
        events.approval_listeners.add("titles.services.norms.find_norms")
        events.approval_listeners.add("titles.services.placings.follow_approval")
        events.void_listeners.add("titles.services.corrections.follow_voiding")
        extensions.merge_listeners.add("titles.services.corrections.follow_merge")
        holdings.add("titles.services.corrections.holdings")
        events.event_desk_panels.add("titles.views.panels.event_desk_panel")
        events.public_event_panels.add("titles.views.panels.public_event_panel")
        events.draft_panels.add("titles.views.panels.draft_panel")
        events.demo_seasons.add("titles.demo.add_season")
        verifiers.add("titles.verifying.norms")
        verifiers.add("titles.verifying.promotions")
        rules_panels.add("titles.views.rules.rules_panel", order=20)
        extensions.award_listeners.add("titles.services.decisions.follow_award")
        extensions.schedule.add("titles.services.decisions.award_after_notice")
        events.approval_listeners.add("titles.grades.proposing.follow_approval")
        events.privacy_listeners.add("titles.grades.proposing.hide_days_of_grades")
        events.public_event_panels.add("titles.grades.views.panels.public_event_panel")
        events.event_desk_panels.add("titles.grades.views.panels.event_desk_panel", system="grades")
        extensions.award_listeners.add("titles.grades.proposing.follow_award")
        extensions.schedule.add("titles.grades.awarding.award_after_notice")
        extensions.schedule.add("titles.grades.printing.discard_old_batches")
        extensions.job_handlers["print-certificates"] = "titles.grades.printing.print_batch"
        extensions.desk_panels.add("titles.grades.views.panels.officer_panel", order=19, system="grades")
        extensions.schedule.add("titles.services.reminders.send_reminders")
        extensions.schedule.add("titles.services.announcements.remind_of_new_lists")
        extensions.desk_panels.add("titles.views.panels.desk_panel", order=20)
        extensions.player_panels.add("titles.views.panels.player_panel", order=20)
        extensions.sparse_keys += [Attempt.player.field, Claim.player.field, Norm.player.field]
        extensions.player_panels.add("titles.grades.views.families.player_panel", order=5, system="grades")
        extensions.desk_panels.add("titles.grades.views.families.desk_panel", order=5)
        card_panels.add("titles.grades.views.families.card_panels")
        extensions.demo_steps.add("titles.grades.demo.load", order=95)
        extensions.demo_steps.add("titles.demo.load", order=20)
        extensions.public_links.append(Link(40, _("Titles"), "title_holders"))
        extensions.home_links.append(Link(30, _("Amateur grades"), "promotion_table", system="grades"))
        extensions.desk_links.append(Link(40, _("Titles"), "title_queue", Can.DECIDE_TITLES))
