from django.db import models
from django.db.models.functions import Now

from events.models.event import Event


class KeyAction(models.Model):
    """What a program did to an event. Django's own history holds only what users do. It outlives key and event."""

    event = models.ForeignKey(Event, models.DO_NOTHING, related_name="+", db_constraint=False)
    key_name = models.CharField(max_length=100)
    action_time = models.DateTimeField(db_default=Now())
    message = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.key_name}: {self.message}"
