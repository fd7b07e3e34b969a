from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from events.models.event import Event
from events.models.fields import OPTIONAL_TEXT
from events.models.organiser import Organiser


class Suggestion(models.Model):
    """Who sent a draft, and what became of it. It is apart from the event, so nothing that shows events can show it."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        PUBLISHED = "published", _("Published")
        DECLINED = "declined", _("Declined")

    event = models.OneToOneField(Event, models.CASCADE, related_name="suggestion", null=True)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.WAITING)
    received_at = models.DateTimeField(_("received"), default=timezone.now)
    decided_at = models.DateTimeField(_("decided"), null=True)
    reason = models.TextField(_("reason"), **OPTIONAL_TEXT)

    sender_name = models.CharField(_("sender"), max_length=100, **OPTIONAL_TEXT)
    sender_email = models.EmailField(_("sender's address"))
    language = models.CharField(max_length=20, **OPTIONAL_TEXT, help_text="That of the form, and so of the answer.")

    # A venue or an organiser that the site does not know is only these words until staff publish it.
    venue_name = models.CharField(max_length=200, **OPTIONAL_TEXT)
    street = models.CharField(max_length=200, **OPTIONAL_TEXT)
    organiser_name = models.CharField(max_length=200, **OPTIONAL_TEXT)

    # What is left of a declined one, whose draft has gone.
    title = models.CharField(_("title"), max_length=500, **OPTIONAL_TEXT)
    organiser = models.ForeignKey(Organiser, models.SET_NULL, related_name="+", null=True)

    class Meta:
        verbose_name = _("suggestion")
        default_permissions = ("view", "change", "delete")

    def __str__(self) -> str:
        return self.event.title if self.event else self.title

    @property
    def is_waiting(self) -> bool:
        return self.state == self.State.WAITING

    @property
    def place_in_words(self) -> str:
        return ", ".join(filter(None, [self.venue_name, self.street]))
