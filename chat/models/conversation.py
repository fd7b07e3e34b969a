import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    agent = models.CharField(_("agent"), max_length=64)
    state = models.JSONField(default=dict, help_text=_("What a flow keeps between turns."))
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    active_at = models.DateTimeField(_("last active"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("conversation")

    def __str__(self) -> str:
        return f"{self.agent} {self.id.hex[:8]}"


class Turn(models.Model):
    """A visitor's message and all that answered it."""

    class Reason(models.TextChoices):
        RUNNING = "", _("Under way")
        COMPLETE = "complete", _("Complete")
        STOPPED = "stopped", _("Stopped")
        ERROR = "error", _("Failed")

    class Outcome(models.TextChoices):
        """Of those that hold, a turn has the first."""

        CRISIS = "crisis", _("Crisis")
        FAILURE = "failure", _("Failure")
        STOPPED = "stopped", _("Stopped")
        NOTHING = "nothing", _("Found nothing")
        UNANSWERED = "unanswered", _("Did not know")
        ANSWERED = "answered", _("Answered")
        OPENING = "opening", _("A flow's opening")

    class Feedback(models.IntegerChoices):
        UP = 1, _("Helpful")
        DOWN = -1, _("Not helpful")

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField(_("number"))
    started_at = models.DateTimeField(_("asked"), default=timezone.now, db_index=True)
    question = models.TextField(_("question"), blank=True)
    reply = models.TextField(_("reply"), blank=True)
    messages = models.JSONField(default=list, help_text=_("The turn as a model sees it, with its tool calls."))
    frames = models.JSONField(default=list, help_text=_("What the page showed, in order."))
    reason = models.CharField(_("ending"), max_length=10, choices=Reason, blank=True)
    feedback = models.SmallIntegerField(_("feedback"), choices=Feedback, null=True, blank=True)
    allow_feedback = models.BooleanField(default=True)
    stop_wanted = models.BooleanField(default=False, help_text=_("Tells the process that runs the turn."))

    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome, blank=True, db_default="")
    searches = models.JSONField(_("searches"), default=list, db_default=[], blank=True)
    pinned = models.JSONField(_("pinned filter"), default=dict, db_default={}, blank=True)
    model = models.CharField(_("model"), max_length=200, blank=True, help_text=_("Empty if no model answered."))
    failure = models.TextField(_("cause of failure"), blank=True, help_text=_("Never shown to visitors."))
    prompt_tokens = models.PositiveIntegerField(_("tokens read"), default=0)
    completion_tokens = models.PositiveIntegerField(_("tokens written"), default=0)
    first_word_ms = models.PositiveIntegerField(_("time to first word (ms)"), null=True, blank=True)
    duration_ms = models.PositiveIntegerField(_("duration (ms)"), null=True, blank=True)

    class Meta:
        verbose_name = _("turn")
        constraints = [models.UniqueConstraint(fields=["conversation", "number"], name="turn_number_is_unique")]

    def __str__(self) -> str:
        return self.question[:80]


class Bookmark(models.Model):
    """Where a flow stood after one reply to an OpenAI client, which will send the messages back and nothing else."""

    digest = models.CharField(max_length=64, db_index=True)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    turns = models.PositiveIntegerField()
    state = models.JSONField()
    used = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest


class Insights(Turn):
    """Gives the charts their place in the admin."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = verbose_name_plural = _("what visitors want")
