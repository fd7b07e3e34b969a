import hashlib
import secrets

from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from eventsite.lib.limits import Limit

TOKEN_PREFIX = "evk_"


def hash_token(token: str) -> str:
    """A token is 256 random bits, so a fast hash protects it as well as a slow one would."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class ApiKey(models.Model):
    """What a program shows to reach the agents, or to change events. Only a hash of the token is kept."""

    name = models.CharField(_("name"), max_length=100, help_text=_("Who or what uses the key."))
    hash = models.CharField(max_length=64, unique=True, editable=False)
    ending = models.CharField(_("ends with"), max_length=4, editable=False)
    agents = ArrayField(
        models.CharField(max_length=100),
        verbose_name=_("agents"),
        blank=True,
        default=list,
        help_text=_("Names, separated by commas. Leave it empty for every public agent."),
    )
    can_rpc = models.BooleanField(
        _("may run flows"), default=False, help_text=_("Lets a flow's worker connect with this key.")
    )
    can_write = models.BooleanField(
        _("may change events"),
        default=False,
        db_default=False,
        help_text=_("Lets it add, change and delete events, and read drafts, through the REST API."),
    )
    # It goes with its organiser: without one, it would reach every event.
    organiser = models.ForeignKey(
        "events.Organiser",
        models.CASCADE,
        verbose_name=_("only the events of"),
        related_name="+",
        null=True,
        blank=True,
        help_text=_("Leave it empty for all events."),
    )
    requests_per_minute = models.PositiveIntegerField(
        _("requests per minute"), default=600, validators=[MinValueValidator(1)]
    )
    revoked = models.BooleanField(_("revoked"), default=False)
    created = models.DateTimeField(_("created"), auto_now_add=True)

    new_token = ""  # For the one page that shows it; never stored.

    class Meta:
        verbose_name = _("API key")
        verbose_name_plural = _("API keys")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.organiser_id and not self.can_write:
            raise ValidationError({"organiser": _("Only a key that may change events can be held to an organiser.")})

    def issue_token(self) -> str:
        """Give the key a new token, and return it. Nothing can recover it later."""
        token = TOKEN_PREFIX + secrets.token_urlsafe(32)
        self.hash, self.ending = hash_token(token), token[-4:]
        return token

    def reaches(self, agent: str, *, public: bool) -> bool:
        return agent in self.agents if self.agents else public

    async def within_rate(self) -> bool:
        """Count one request against the key's limit."""
        return await Limit("api-key", self.requests_per_minute, 60).allow(str(self.pk))
