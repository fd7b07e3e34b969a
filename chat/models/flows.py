import uuid

from django.db import models
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext_lazy as _

from chat.models.validators import MAX_NAME_LENGTH, validate_name


class Flow(models.Model):
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    title = models.CharField(_("title"), max_length=100, blank=True, help_text=_("Shown on its chat page."))
    public = models.BooleanField(
        _("public"), default=True, help_text=_("Otherwise only API keys that name the flow can talk to it.")
    )
    key = models.ForeignKey(
        "eventsite.ApiKey",
        models.SET_NULL,
        verbose_name=_("workers' key"),
        null=True,
        blank=True,
        limit_choices_to={"can_rpc": True},
        help_text=_("Only workers with this key can serve or change the flow."),
    )
    outline = models.JSONField(help_text=_("Its states and transitions, with the names of their handlers."))
    version = models.CharField(max_length=64, help_text=_("A digest of the outline."))

    class Meta:
        verbose_name = _("flow")

    def __str__(self) -> str:
        return self.name


class DeletedFlow(models.Model):
    """Workers register flows by themselves, so without this a deleted one would be back at once, and public."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class WorkerQuerySet(models.QuerySet["Worker"]):
    def connected(self) -> "WorkerQuerySet":
        """A process that is killed leaves its rows behind, but not its connection to PostgreSQL."""
        return self.filter(process__in=RawSQL("SELECT application_name FROM pg_stat_get_activity(NULL)", []))


class Worker(models.Model):
    """A worker's socket."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    flow = models.ForeignKey(Flow, models.CASCADE, related_name="workers")
    key = models.ForeignKey("eventsite.ApiKey", models.DO_NOTHING, db_constraint=False, related_name="+")
    process = models.CharField(max_length=63, help_text=_("The relay address of the process that holds the socket."))
    version = models.CharField(max_length=64)
    address = models.CharField(_("address"), max_length=100)
    connected_at = models.DateTimeField(_("connected"), auto_now_add=True)

    objects = WorkerQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.address
