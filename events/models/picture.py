import uuid
from functools import partial
from pathlib import PurePath

from django.db import models, transaction
from django.db.models import Q
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from events.models.fields import OPTIONAL_LINK, OPTIONAL_TEXT, blank_or_web_link, check

FOLDER = "pictures"


def unguessable_path(picture: models.Model, filename: str) -> str:
    """A name that is never used again, so that browsers may keep the file."""
    return f"{FOLDER}/{uuid.uuid4().hex}{PurePath(filename).suffix.lower()}"


class Picture(models.Model):
    event = models.ForeignKey("events.Event", models.CASCADE, related_name="pictures")
    file = models.ImageField(_("file"), upload_to=unguessable_path, **OPTIONAL_TEXT)
    thumbnail = models.ImageField(upload_to=unguessable_path, **OPTIONAL_TEXT, editable=False)
    remote_url = models.URLField(_("or its address"), **OPTIONAL_LINK)
    alt = models.CharField(
        _("alt text"), max_length=300, **OPTIONAL_TEXT, help_text=_("What it shows, for people who cannot see it.")
    )
    position = models.PositiveSmallIntegerField(_("position"), default=0, db_default=0)

    class Meta:
        verbose_name = _("picture")
        ordering = ["position", "id"]
        # To tell whose picture a requested file is.
        indexes = [
            models.Index(fields=[name], name=f"picture_{name}", condition=~Q(**{name: ""}))
            for name in ("file", "thumbnail")
        ]
        constraints = [
            check("picture_has_one_source", Q(file="") ^ Q(remote_url=""), _("Give either a file or an address.")),
            check("picture_url_is_a_web_link", blank_or_web_link("remote_url")),
        ]

    def __str__(self) -> str:
        return self.alt or self.url

    @property
    def url(self) -> str:
        return self.remote_url or self.file.url

    @property
    def thumbnail_url(self) -> str:
        return self.thumbnail.url if self.thumbnail else self.url

    def discard_files(self) -> None:
        """Delete its files once the transaction commits."""
        for file in (self.file, self.thumbnail):
            if file.name:
                transaction.on_commit(partial(file.storage.delete, file.name))


@receiver(post_delete, sender=Picture)
def _discard_files(instance: Picture, **signal: object) -> None:
    instance.discard_files()
