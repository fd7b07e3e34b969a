from django.db import models
from django.utils.translation import gettext_lazy as _

from events.models.fields import OPTIONAL_TEXT


class Provenance(models.Model):
    """Where an event first came from. What imports need to find it again is in its `Origin`s."""

    source = models.CharField(_("source"), max_length=300, **OPTIONAL_TEXT, editable=False)
    source_id = models.CharField(_("id in the source"), max_length=500, **OPTIONAL_TEXT, editable=False)
    extra = models.JSONField(
        _("other imported columns"), null=True, blank=True, help_text=_("Never shown to visitors.")
    )

    class Meta:
        abstract = True
