from federation.core.small_tables import remembered
from federation.site.models import Federation


@remembered
def the_federation() -> Federation:
    return Federation.objects.get()
