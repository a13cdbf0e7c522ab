from federation.privacy.registry import PersonalData
from tournaments.notices.models import NoticeFile, PublishedNotice

PERSONAL_DATA = PersonalData(models=(NoticeFile, PublishedNotice))
