from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from tournaments.prizes.models import PrizeRule

DIGITS = "〇一二三四五六七八九"
TIERS = {1: gettext_lazy("First prize"), 2: gettext_lazy("Second prize"), 3: gettext_lazy("Third prize")}


def place(rank: int, is_shared: bool = False) -> str:
    """A Chinese certificate writes its rank in characters."""
    tens, units = divmod(rank, 10)
    words = _("Joint place no. %s") if is_shared else _("Place no. %s")
    if not str(get_language()).startswith("zh") or rank > 99:
        return words % rank
    return words % f"{DIGITS[tens] * (tens > 1)}{'十' * bool(tens)}{DIGITS[units] * bool(units)}"


def composition(rule: PrizeRule) -> str:
    boys, girls, others = rule.composition
    further = _("%s more of either sex") if boys or girls else _("the best %s players")
    parts = [(_("the best %s boys"), boys), (_("the best %s girls"), girls), (further, others)]
    counted = _(", ").join(words % number for words, number in parts if number)
    return _("The sum of the ranks of %s, lowest first. Those with too few come after.") % counted


def in_words(rule: PrizeRule) -> str:
    shares = _(", ").join(f"{TIERS[tier]} {share}%" for tier, share in enumerate(rule.shares, 1))
    quota = _("the top %s") % rule.places if rule.places else shares or _("no prize")
    sections = _(", ").join(each.name for each in rule.sections.all()) if rule.pk else ""
    if rule.is_total:
        grouping = rule.get_grouping_display() if rule.grouping != rule.Grouping.ALL else ""
        heading, ending = [_("Team totals"), rule.get_of_display(), sections, grouping], composition(rule)
    else:
        ranking = rule.get_ranking_display() if rule.ranking != rule.Ranking.TOGETHER else ""
        heading, ending = [_("Individual prizes"), sections, ranking], ""
    sentence = _("%(what)s: %(quota)s.") % {"what": " · ".join(map(str, filter(None, heading))), "quota": quota}
    return f"{sentence} {ending}".strip()
