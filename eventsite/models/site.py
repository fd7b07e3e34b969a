import re

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator, URLValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

URL_PLACEHOLDERS = ("{id}", "{uid}", "{slug}", "{source_id}")
DEFAULT_TILES = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
DEFAULT_CREDIT = "© OpenStreetMap contributors"
DEFAULT_CREDIT_URL = "https://www.openstreetmap.org/copyright"


def validate_url_template(template: str) -> None:
    for placeholder in URL_PLACEHOLDERS:
        template = template.replace(placeholder, "1")
    URLValidator(schemes=["http", "https"])(template)
    RegexValidator(r"[{}]", inverse_match=True, message=_("Use only %s.") % ", ".join(URL_PLACEHOLDERS))(template)


def validate_tile_address(address: str) -> None:
    for placeholder in "{z}", "{x}", "{y}":
        if placeholder not in address.replace("{-y}", "{y}"):
            raise ValidationError(_("The address needs {z}, {x} and {y}, as in https://example.org/{z}/{x}/{y}.png."))
    address = re.sub(r"\{(z|x|-?y|s|r)\}", "1", address)
    RegexValidator(r"[{}]", inverse_match=True, message=_("Use only %s.") % "{z}, {x}, {y}, {-y}, {s}, {r}")(address)
    URLValidator(schemes=["http", "https"])(address)


class SiteSettings(models.Model):
    """What the admin decides about the whole site. There is at most one row."""

    id = models.SmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(_("name"), max_length=80, default="Event Chat")
    logo = models.ImageField(_("logo"), upload_to="branding/", blank=True)
    colour = models.CharField(
        _("colour"),
        max_length=7,
        default="#4f46e5",
        validators=[RegexValidator(r"^#[0-9a-fA-F]{6}\Z", _("Give a colour such as #4f46e5."))],
    )
    greeting = models.CharField(
        _("greeting"), max_length=300, blank=True, help_text=_("The first thing that the chat page says.")
    )
    contact = models.CharField(
        _("contact"),
        max_length=300,
        blank=True,
        default="",
        db_default="",
        help_text=_("Such as an email address or a phone number. The chat gives it when it does not know an answer."),
    )
    home_area = models.CharField(
        _("home area"),
        max_length=200,
        blank=True,
        default="",
        db_default="",
        help_text=_('A town, such as Leeds. The chat uses it for "near me" and for names that several places share.'),
    )
    crisis_text = models.TextField(
        _("reply in a crisis"),
        max_length=2000,
        blank=True,
        default="",
        db_default="",
        help_text=_(
            "For a visitor who writes of suicide, self-harm or a medical emergency. Name your local emergency number "
            "and a helpline. Someone who writes in another language gets the built-in reply first, then this."
        ),
    )
    instructions = models.TextField(
        _("instructions for the model"),
        max_length=4000,
        blank=True,
        default="",
        db_default="",
        help_text=_("Added to the prompt of the events chat, if a language model answers it. Visitors may learn them."),
    )
    currency = models.CharField(
        _("currency"),
        max_length=3,
        blank=True,
        default="",
        db_default="",
        validators=[RegexValidator(r"^[A-Za-z]{3}\Z", _("The currency must be a three-letter code such as EUR."))],
        help_text=_("A code such as EUR, for prices that name no currency."),
    )
    map_tiles = models.CharField(
        _("address of the map's tiles"),
        max_length=500,
        blank=True,
        default=DEFAULT_TILES,
        db_default=DEFAULT_TILES,
        validators=[validate_tile_address],
        help_text=_("This server hears of each visitor who opens the map. Leave it empty to have no map."),
    )
    map_credit = models.CharField(
        _("credit for the map"),
        max_length=200,
        blank=True,
        default=DEFAULT_CREDIT,
        db_default=DEFAULT_CREDIT,
        help_text=_("The words that the tiles' provider asks you to show."),
    )
    map_credit_url = models.CharField(
        _("link of the credit"),
        max_length=500,
        blank=True,
        default=DEFAULT_CREDIT_URL,
        db_default=DEFAULT_CREDIT_URL,
        validators=[URLValidator(schemes=["http", "https"])],
    )
    takes_suggestions = models.BooleanField(
        _("take suggestions from the public"),
        default=False,
        db_default=False,
        help_text=_("Visitors get a form for suggesting an event. Nothing is public until staff publish it."),
    )
    event_url_template = models.CharField(
        _("event URL template"),
        max_length=500,
        blank=True,
        validators=[validate_url_template],
        help_text=_(
            "Where an event without a link of its own leads, such as https://example.org/events/{id}. You can use "
            "{id}, {uid}, {slug} and {source_id}. Leave it empty to use this site's event pages."
        ),
    )
    embedding_sites = models.TextField(
        _("sites that may embed the chat and the events"),
        blank=True,
        validators=[
            RegexValidator(
                r"\A\s*(https?://[A-Za-z0-9.-]+(:\d{1,5})?/?(\s+|\Z))*\Z",
                _("Give one address a line, with no path, such as https://example.org."),
            )
        ],
        help_text=_("One address a line, such as https://example.org."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(name="site_settings_one_row", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.first() or cls()

    @property
    def embedding_origins(self) -> list[str]:
        return [address.rstrip("/").lower() for address in self.embedding_sites.split()]
