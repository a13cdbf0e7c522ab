from federation.privacy.registry import PersonalData
from tournaments.prizes.models import Issuer, PrizeRule, SpecialAward

PERSONAL_DATA = PersonalData(models=(Issuer, PrizeRule, SpecialAward))
