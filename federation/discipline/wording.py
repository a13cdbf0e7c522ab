from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "banned_player": _("The player is banned from %(first)s to %(last)s."),
    "banned_player.for_life": _("The player is banned for life, from %(first)s."),
    "erased_player": _("The record %(id)s was erased on request, and can't be used again."),
    "banned_since_approval": _("A ban from %(first)s reaches back over this event, which was approved before."),
    "suspended_arbiter": _("The arbiter %(name)s is suspended during the event, and does not count."),
    "player_status.deceased": _("The register has this player as deceased. It may be a namesake."),
    "player_status.retired": _("The register has this player as retired, and so on no list until staff change that."),
}
