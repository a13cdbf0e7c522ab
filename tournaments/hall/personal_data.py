from federation.privacy.registry import PersonalData
from tournaments.hall.models import Appointment

PERSONAL_DATA = PersonalData(models=(Appointment,))
