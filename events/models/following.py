"""The changes feed's ledger, which events/api/following/ledger.py works out from the change log."""

from django.db import models


class FeedRound(models.Model):
    """One reading of the change log. A cursor that names a round which is not here comes from another history."""

    number = models.BigIntegerField(primary_key=True, help_text="When it began, in microseconds since 1970.")
    log_identity = models.TextField()
    log_snapshot = models.TextField()
    url_template = models.TextField(help_text="The site's at that time. It is part of most events' links.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.number)


class FeedEntry(models.Model):
    """The last round in which an event changed. Only an event that a round has seen published ever gets one."""

    event_id = models.BigIntegerField(primary_key=True)
    round = models.BigIntegerField()
    removed = models.BooleanField()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["round", "event_id"], name="feed_entry_order")]

    def __str__(self) -> str:
        return f"{self.event_id} in {self.round}"
