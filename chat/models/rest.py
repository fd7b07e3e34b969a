"""Other people's REST APIs, and the endpoints of theirs that agents may call."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models.revision import renew_revision
from chat.models.validators import (
    JSON_MEDIA_TYPE,
    MAX_NAME_LENGTH,
    is_header_name,
    is_reserved_header,
    is_secret_name,
    validate_base_url,
    validate_jmespath,
    validate_name,
    validate_schema,
    validate_secret,
)

JMESPATH: dict[str, Any] = {"max_length": 1000, "blank": True, "validators": [validate_jmespath]}


class Method(models.TextChoices):
    GET = "GET", "GET"
    POST = "POST", "POST"
    PUT = "PUT", "PUT"
    PATCH = "PATCH", "PATCH"
    DELETE = "DELETE", "DELETE"


class RestApi(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    base_url = models.CharField(
        _("address"),
        max_length=2000,
        validators=[validate_base_url],
        help_text=_("Every tool's path is added to it. Leave it empty to take it from the document."),
    )
    more_methods = ArrayField(models.CharField(max_length=10, choices=Method), blank=True, default=list)
    document_url = models.CharField(_("document's address"), max_length=2000, blank=True)

    class Meta:
        verbose_name = _("REST API")
        verbose_name_plural = _("REST APIs")
        ordering = ["name"]
        triggers = [renew_revision()]

    def __str__(self) -> str:
        return self.name

    def allows(self, method: str) -> bool:
        return method == Method.GET or method in self.more_methods


class ApiDocument(models.Model):
    """An API's OpenAPI document. It can run to megabytes, so it is not loaded with the API."""

    api = models.OneToOneField(RestApi, models.CASCADE, primary_key=True, related_name="document")
    json = models.BinaryField()

    class Meta:
        verbose_name = _("OpenAPI document")
        verbose_name_plural = _("OpenAPI documents")
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.api)


class Credential(models.Model):
    class Kind(models.TextChoices):
        BEARER = "bearer", _("Bearer token")
        HEADER = "header", _("Header")
        QUERY = "query", _("Query parameter")
        BASIC = "basic", _("User name and password")

    api = models.ForeignKey(RestApi, models.CASCADE, related_name="credentials")
    kind = models.CharField(_("sent as"), max_length=10, choices=Kind, default=Kind.BEARER)
    name = models.CharField(
        _("name"), max_length=200, blank=True, help_text=_("Of the header, the query parameter or the user.")
    )
    secret = models.CharField(_("secret"), max_length=8000, validators=[validate_secret])

    class Meta:
        verbose_name = _("credential")
        verbose_name_plural = _("credentials")
        default_permissions = ()
        ordering = ["id"]
        triggers = [renew_revision()]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.name}".strip()

    def clean(self) -> None:
        if self.kind == self.Kind.QUERY and not self.name:
            raise ValidationError({"name": _("Give the name of the query parameter.")})
        if self.kind == self.Kind.HEADER and not is_header_name(self.name):
            raise ValidationError({"name": _("Give the name of the header, such as X-Api-Key.")})


class RestTool(models.Model):
    """One endpoint, and what to make of its replies."""

    api = models.ForeignKey(RestApi, models.CASCADE, related_name="tools", verbose_name=_("API"))
    name = models.CharField(
        _("name"), max_length=MAX_NAME_LENGTH, validators=[validate_name], help_text=_("What the model calls it.")
    )
    description = models.TextField(_("description"), help_text=_("Tells the model what it does and when to use it."))
    method = models.CharField(_("method"), max_length=10, choices=Method, default=Method.GET)
    path = models.CharField(
        _("path"),
        max_length=2000,
        validators=[RegexValidator(r"\A/[^\s#]*\Z", _("A path begins with / and has no space or #."))],
        help_text=_("Such as /books/{id} or /search?q={words}&amp;format=json. The model fills in the braces."),
    )
    media_type = models.CharField(
        _("type of a JSON body"),
        max_length=200,
        blank=True,
        db_default="",
        default="",
        validators=[RegexValidator(JSON_MEDIA_TYPE, _("Give a type of JSON, such as application/vnd.api+json."))],
        help_text=_("Such as application/merge-patch+json. Empty means application/json."),
    )

    rows = models.CharField(
        _("rows"), **JMESPATH, help_text=_("Where the results are, such as data.items. Empty means the whole reply.")
    )
    total = models.CharField(_("total"), **JMESPATH, help_text=_("Where the number of all matches is, if anywhere."))
    fields = models.CharField(
        _("fields"),
        **JMESPATH,
        help_text=_("What is kept of each row, such as {title: name, by: author.name}. Empty means all of it."),
    )
    max_rows = models.PositiveSmallIntegerField(
        _("most rows"), default=20, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )

    enrich_with = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("tool to call"),
        help_text=_("The fields of its rows are added to the rows with the same id."),
    )
    enrich_parameter = models.CharField(
        _("its parameter for ids"),
        max_length=200,
        blank=True,
        help_text=_("A list gets all the ids in one call, anything else a call a row. Empty means its required one."),
    )
    row_id = models.CharField(_("id in this tool's rows"), **JMESPATH, default="id")
    enrich_id = models.CharField(_("id in its rows"), **JMESPATH, default="id")

    card_title = models.CharField(
        _("title"), **JMESPATH, default="title || name", help_text=_("Empty it to draw no cards.")
    )
    card_subtitle = models.CharField(_("subtitle"), **JMESPATH, default="subtitle || venue || author")
    card_text = models.CharField(_("text"), **JMESPATH, default="summary || description")
    card_url = models.CharField(_("link"), **JMESPATH, default="html_url || url || link")
    card_image = models.CharField(_("picture"), **JMESPATH, default="images[0].url || images[0] || image || thumbnail")
    card_start = models.CharField(
        _("start"), **JMESPATH, default="start", help_text=_("Rows with an ISO date or time here are drawn as events.")
    )

    class Meta:
        verbose_name = _("REST tool")
        verbose_name_plural = _("REST tools")
        ordering = ["api_id", "name"]
        constraints = [models.UniqueConstraint(fields=["api", "name"], name="rest_tool_name_once_an_api")]
        triggers = [renew_revision()]

    def __str__(self) -> str:
        return f"{self.api.name}: {self.name}"

    def clean(self) -> None:
        if self.api_id and not self.api.allows(self.method):
            message = _("%(api)s allows no %(method)s requests. That can be changed on its own page.")
            raise ValidationError({"method": message % {"api": self.api, "method": self.method}})


class Parameter(models.Model):
    class Place(models.TextChoices):
        QUERY = "query", _("Query")
        PATH = "path", _("Path")
        HEADER = "header", _("Header")
        FIELD = "field", _("JSON field")
        BODY = "body", _("JSON body")
        FORM = "form", _("Form field")

    class Type(models.TextChoices):
        STRING = "string", _("Text")
        INTEGER = "integer", _("Whole number")
        NUMBER = "number", _("Number")
        BOOLEAN = "boolean", _("True or false")
        ARRAY = "array", _("List")
        OBJECT = "object", _("Object")
        ANY = "any", _("Any")

    class Style(models.TextChoices):
        REPEATED = "repeated", "a=1&a=2"
        COMMAS = "commas", "a=1,2"
        SPACES = "spaces", "a=1 2"
        PIPES = "pipes", "a=1|2"
        DEEP = "deep", "a[b]=1"
        JSON = "json", "a=[1,2]"

    tool = models.ForeignKey(RestTool, models.CASCADE, related_name="parameters")
    name = models.CharField(_("name"), max_length=200)
    place = models.CharField(_("in"), max_length=10, choices=Place, default=Place.QUERY)
    type = models.CharField(_("type"), max_length=10, choices=Type, default=Type.STRING)
    required = models.BooleanField(_("required"), default=False)
    description = models.TextField(_("description"), blank=True)
    fixed = models.CharField(
        _("fixed value"), max_length=2000, blank=True, help_text=_("Always sent. The model is not told of it.")
    )
    style = models.CharField(_("lists as"), max_length=10, choices=Style, default=Style.REPEATED)
    rules = models.JSONField(
        _("rules"),
        blank=True,
        null=True,
        validators=[validate_schema],
        help_text=_('More JSON Schema, such as {"enum": ["new", "used"]}.'),
    )

    class Meta:
        verbose_name = _("parameter")
        verbose_name_plural = _("parameters")
        default_permissions = ()
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tool", "place", "name"], name="parameter_once_a_tool")]
        triggers = [renew_revision()]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.fixed and is_secret_name(self.name):
            raise ValidationError({"fixed": _("Store a key as a credential on the API's page, where it stays secret.")})
        if self.place != self.Place.HEADER:
            return
        if not is_header_name(self.name):
            raise ValidationError({"name": _("This cannot be the name of a header.")})
        if is_reserved_header(self.name) and not self.fixed:
            raise ValidationError({"name": _("The model may not set this header. Give it a fixed value.")})

    def schema(self) -> dict[str, Any]:
        """The JSON schema of its values."""
        schema: dict[str, Any] = {} if self.type == self.Type.ANY else {"type": str(self.type)}
        if self.type == self.Type.ARRAY:
            schema["items"] = {"type": "string"}  # OpenAI refuses a list that does not say what is in it.
        if self.description:
            schema["description"] = self.description
        return schema | (self.rules or {})
