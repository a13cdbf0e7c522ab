from django.utils.translation import gettext_lazy as _

WORDINGS = {
    "no_ranking_points": _(
        "The report states no ranks, so nobody will earn ranking points. Fill in the players' ranks."
    ),
    "no_ranking_points.team": _(
        "Team ranks earn no ranking points. Fill in each player's own rank, or nobody will earn any."
    ),
}
