"""A revoked grade was never held, so an imported player's start can't go on resting on it."""

from federation.register.models import Award
from ratings.pools.models import Profile
from ratings.pools.queries import players, starts
from ratings.pools.services import rating


def lower_start(award: Award) -> None:
    rules = players.rulebook_on().rules
    resting = Profile.objects.filter(
        pk=award.player_id, source=Profile.Source.REGISTER, start=starts.start_of_grade(award.title, rules)
    )
    if not (award.revoked_on and resting.exists()):
        return
    # A grade won in the pools, and a higher one, came after the start was fixed.
    earlier = award.player.awards.filter(revoked_on=None, title__level__lte=award.title.level)
    best = earlier.exclude(basis=Award.Basis.PROMOTION).order_by("title__level").last()
    resting.update(start=starts.start_of_grade(best.title if best else None, rules))
    rating.follow_new_starts([award.player_id])
