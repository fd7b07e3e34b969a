import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Mail(models.Model):
    """A message in the outbox. It stays until the mail server has taken it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    recipient = models.EmailField(_("to"))
    subject = models.TextField(_("subject"))
    body = models.TextField()
    written_at = models.DateTimeField(_("written"), default=timezone.now)
    due_at = models.DateTimeField(_("next try"), default=timezone.now)
    tries = models.PositiveIntegerField(_("tries"), default=0)
    error = models.TextField(_("last error"), blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("unsent mail")
        default_permissions = ("view", "change", "delete")

    def __str__(self) -> str:
        return self.subject
