from django.utils.translation import gettext as _

from events.importing.cells.text import quoted
from events.importing.errors import BadValue
from events.importing.options import Options
from events.importing.record import Contact
from events.models import Organiser


class OrganiserPolicy:
    """Which organiser a row ends up with. It asks the database once, so that another thread can use it."""

    def __init__(self, options: Options) -> None:
        self._default = Contact(options.organiser) if options.organiser else None
        self._only = options.only_organisers
        organisers = Organiser.objects.values_list("name", "id", "time_zone")
        self._known = {name.casefold(): (pk, zone) for name, pk, zone in organisers}

    def allowed(self, named: Contact | None) -> Contact | None:
        """A limited coordinator adds no organisers, and no events for others."""
        if not named or not named.name:
            return self._default
        if self._only is None or self.is_within_reach(named):
            return named
        if named.name.casefold() in self._known:
            raise BadValue(_("You do not manage the events of %s.") % quoted(named.name))
        return self._default

    def is_within_reach(self, organiser: Contact | None) -> bool:
        known = organiser and self._known.get(organiser.name.casefold())
        return self._only is None or bool(known and known[0] in self._only)

    def zone_of(self, organiser: Contact | None) -> str:
        return self._known.get(organiser.name.casefold(), (0, organiser.time_zone))[1] if organiser else ""
