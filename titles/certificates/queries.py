from federation.register.models import Award
from tournaments.events.models import Event


def event_of(award: Award) -> Event | None:
    """It says where the grade was earned, if that may be said in public."""
    events = Event.objects.filter(pseudonymous=False).order_by("last_day")
    if award.basis == Award.Basis.PROMOTION:
        return events.filter(promotions__award=award).first()
    return events.filter(proposals__award=award).first() if award.basis == Award.Basis.PLACING else None
