from federation.audit.caching import cached_table
from federation.site.models import Federation


@cached_table
def the_federation() -> Federation:
    return Federation.objects.get()
