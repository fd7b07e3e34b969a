from django.db import transaction
from django.db.models import Exists, OuterRef

from events.models import Event, Organiser, Tag, Venue


@transaction.atomic
def remove_demo_events() -> int:
    """Returns how many events went. A demo venue, organiser or tag that something real uses becomes real itself."""
    deleted = Event.objects.filter(is_demo=True).delete()[1]
    for model in (Venue, Organiser, Tag):
        demo = model.objects.filter(is_demo=True)
        for link in model._meta.get_fields():
            if link.is_relation:
                in_use = model.objects.filter(pk=OuterRef("pk"), **{f"{link.name}__isnull": False})
                demo.filter(Exists(in_use)).update(is_demo=False)
        demo.delete()
    return deleted.get(Event._meta.label, 0)
