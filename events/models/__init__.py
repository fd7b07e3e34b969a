from events.models import changes, following, imports
from events.models.dates import Occurrence, Recurrence
from events.models.event import Attendance, Event, Price, Status
from events.models.history import KeyAction
from events.models.organiser import Organiser
from events.models.picture import Picture
from events.models.suggestion import Suggestion
from events.models.tag import Tag
from events.models.venue import Venue

__all__ = [
    "Attendance",
    "Event",
    "KeyAction",
    "Occurrence",
    "Organiser",
    "Picture",
    "Price",
    "Recurrence",
    "Status",
    "Suggestion",
    "Tag",
    "Venue",
    "changes",
    "following",
    "imports",
]
