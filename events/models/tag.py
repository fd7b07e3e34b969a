from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from events.models.fields import OFF_BY_DEFAULT, check, not_blank


class Tag(models.Model):
    name = models.CharField(_("name"), max_length=100)
    aliases = ArrayField(
        models.CharField(max_length=100),
        verbose_name=_("aliases"),
        blank=True,
        default=list,
        db_default=[],
        help_text=_("Other words for it, separated by commas."),
    )
    is_demo = models.BooleanField(_("demo data"), **OFF_BY_DEFAULT, editable=False)

    class Meta:
        verbose_name = _("tag")
        constraints = [
            check("tag_has_a_name", not_blank("name")),
            # Searches and spreadsheets list tags with commas between them.
            check("tag_has_no_comma", ~Q(name__contains=","), _("A tag cannot contain a comma.")),
            models.UniqueConstraint(
                Lower("name"),
                name="tag_name_is_unique",
                violation_error_message=_("There is already a tag of that name."),
            ),
        ]

    def __str__(self) -> str:
        return self.name
