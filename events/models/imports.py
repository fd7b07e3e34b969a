"""What imports remember, the uploads that wait for one, and the calendars that are fetched on a schedule."""

from django.conf import settings
from django.core.validators import URLValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from events.models.event import Event
from events.models.fields import MAX_LINK_LENGTH, OFF_BY_DEFAULT, OPTIONAL_TEXT, validate_time_zone
from events.models.organiser import Organiser


class Source(models.Model):
    """A feed, a program, or a file through all its versions. An id such as "12" means something only within one."""

    class Kind(models.TextChoices):
        TABLE = "table", _("Spreadsheet or JSON")
        CALENDAR = "calendar", _("Calendar file")
        JSON_LD = "json-ld", _("JSON-LD")
        FEED = "feed", _("Subscription")
        API = "api", _("Program")

    name = models.CharField(_("name"), max_length=300)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    organiser = models.ForeignKey(
        Organiser,
        models.SET_NULL,
        verbose_name=_("organiser"),
        related_name="+",
        null=True,
        blank=True,
        help_text=_("Its coordinators may import new versions."),
    )
    time_zone = models.CharField(
        _("default time zone"),
        max_length=64,
        **OPTIONAL_TEXT,
        validators=[validate_time_zone],
        help_text=_("For rows whose place and organiser do not settle the zone. It starts as the site's."),
    )

    class Meta:
        verbose_name = _("source")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.name


class Origin(models.Model):
    """What one source last said of one event. It outlives the event, so that a deleted one does not come back."""

    source = models.ForeignKey(Source, models.DO_NOTHING, related_name="+", db_constraint=False)
    event = models.ForeignKey(Event, models.DO_NOTHING, related_name="+", db_constraint=False)
    key = models.BigIntegerField(null=True, help_text="A hash of the source's id for the event.")
    fingerprint = models.BigIntegerField(db_index=True, help_text="A hash of its title, start and place.")
    digest = models.BigIntegerField(help_text="A hash of all that the source said.")
    content = models.TextField(help_text="The values last imported, as JSON.")
    withdrawn = models.BooleanField(**OFF_BY_DEFAULT, help_text="The source, and not a person, made it a draft.")
    is_guest = models.BooleanField(**OFF_BY_DEFAULT, help_text="The event was here first, so the source only lists it.")
    has_left = models.BooleanField(**OFF_BY_DEFAULT, help_text="The source's latest version lacks it.")
    clashes = models.TextField(**OPTIONAL_TEXT, help_text="The parts whose values were not taken, between spaces.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["key"], condition=models.Q(key__isnull=False), name="origin_key")]

    def __str__(self) -> str:
        return f"{self.source_id}: {self.event_id}"


class ImportRun(models.Model):
    """An import that changed something, kept for a while so that it can be undone."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="runs")
    name = models.CharField(max_length=300)
    finished_at = models.DateTimeField(default=timezone.now)
    summary = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class JournalPage(models.Model):
    """What one batch of a run added, and the values that it replaced."""

    run = models.ForeignKey(ImportRun, models.CASCADE, related_name="pages")
    data = models.BinaryField(help_text="Compressed JSON.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.run_id}: {self.pk}"


class ImportJob(models.Model):
    """A file on its way through the admin: first a trial run, and then, if its owner agrees, the real one."""

    class State(models.TextChoices):
        CHECKING = "checking", _("Being checked")
        ASKING = "asking", _("Waiting for an answer")
        CHECKED = "checked", _("Checked, not yet imported")
        IMPORTING = "importing", _("Being imported")
        IMPORTED = "imported", _("Imported")
        REFUSED = "refused", _("Refused")
        UNDONE = "undone", _("Undone")

    name = models.CharField(_("file"), max_length=300)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, verbose_name=_("uploaded by"), related_name="+")
    organiser = models.ForeignKey(Organiser, models.SET_NULL, related_name="+", null=True, blank=True)
    uploaded_at = models.DateTimeField(_("uploaded"), default=timezone.now)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.CHECKING)
    answers = models.JSONField(default=dict, help_text="The options that its owner chose.")
    rows_read = models.PositiveIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(**OPTIONAL_TEXT)
    report = models.JSONField(null=True)

    class Meta:
        verbose_name = _("import")

    def __str__(self) -> str:
        return self.name


class UploadPart(models.Model):
    """Uploads wait in the database, because the machine that runs the jobs need not be the one that took them."""

    job = models.ForeignKey(ImportJob, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.job_id}: {self.pk}"


class Subscription(models.Model):
    class Every(models.IntegerChoices):
        QUARTER_HOUR = 15, _("Every 15 minutes")
        HOUR = 60, _("Every hour")
        SIX_HOURS = 6 * 60, _("Every six hours")
        DAY = 24 * 60, _("Every day")

    name = models.CharField(_("name"), max_length=200)
    url = models.URLField(
        _("address"),
        max_length=MAX_LINK_LENGTH,
        validators=[URLValidator(schemes=["http", "https"])],
        help_text=_("Of a calendar (.ics or webcal://), a JSON-LD file, or a web page with schema.org events in it."),
    )
    organiser = models.ForeignKey(
        Organiser,
        models.PROTECT,
        verbose_name=_("organiser"),
        related_name="subscriptions",
        null=True,
        blank=True,
        help_text=_("All its events are then this organiser's, whoever their entries name."),
    )
    minutes = models.PositiveIntegerField(_("fetch"), choices=Every, default=Every.HOUR)
    active = models.BooleanField(_("active"), default=True, help_text=_("Its events stay while it is paused."))
    is_confined = models.BooleanField(
        default=False, editable=False, help_text="A limited coordinator made it, so it reaches one organiser's events."
    )
    source = models.OneToOneField(Source, models.PROTECT, related_name="+", null=True, editable=False)
    due_at = models.DateTimeField(_("next fetch"), default=timezone.now, editable=False)
    fetched_at = models.DateTimeField(_("last fetch"), null=True, editable=False)
    succeeded = models.BooleanField(_("succeeded"), null=True, editable=False)
    failures = models.PositiveIntegerField(default=0, db_default=0, editable=False, help_text="In a row.")
    result = models.TextField(_("last result"), **OPTIONAL_TEXT, editable=False)
    report = models.JSONField(null=True, editable=False)
    ending = models.BinaryField(default=b"", db_default=b"", help_text="The last line of the last whole download.")
    cut_short_at = models.DateTimeField(null=True, editable=False, help_text="Since when downloads have lacked it.")

    class Meta:
        verbose_name = _("subscription")

    def __str__(self) -> str:
        return self.name
