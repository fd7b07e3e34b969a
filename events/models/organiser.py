from django.conf import settings
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from events.models.fields import (
    OFF_BY_DEFAULT,
    OPTIONAL_LINK,
    OPTIONAL_TEXT,
    blank_or_web_link,
    check,
    not_blank,
    validate_time_zone,
)

MANAGE_ALL = "manage_all_organisers"


class Organiser(models.Model):
    name = models.CharField(_("name"), max_length=300)
    email = models.EmailField(_("email"), **OPTIONAL_TEXT, help_text=_("Shown to visitors."))
    phone = models.CharField(_("phone"), max_length=100, **OPTIONAL_TEXT, help_text=_("Shown to visitors."))
    url = models.URLField(_("website"), **OPTIONAL_LINK)
    time_zone = models.CharField(
        _("default time zone"),
        max_length=64,
        **OPTIONAL_TEXT,
        validators=[validate_time_zone],
        help_text=_("For its events whose place does not settle the zone."),
    )
    coordinators = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        verbose_name=_("coordinators"),
        related_name="organisers",
        blank=True,
        help_text=_("A coordinator who is listed under any organiser manages those organisers' events only."),
    )
    is_demo = models.BooleanField(_("demo data"), **OFF_BY_DEFAULT, editable=False)

    class Meta:
        verbose_name = _("organiser")
        permissions = [(MANAGE_ALL, "Can manage the events of all organisers")]
        constraints = [
            check("organiser_has_a_name", not_blank("name")),
            check("organiser_url_is_a_web_link", blank_or_web_link("url")),
            models.UniqueConstraint(
                Lower("name"),
                name="organiser_name_is_unique",
                violation_error_message=_("There is already an organiser of that name."),
            ),
        ]

    def __str__(self) -> str:
        return self.name
