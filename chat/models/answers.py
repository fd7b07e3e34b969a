from django.core.validators import MaxLengthValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from chat.models.revision import renew_revision

MAX_QUESTION_LENGTH = 500
MAX_TEXT_LENGTH = 10_000


class Answer(models.Model):
    """What staff say to a question about the organisation. The assistant gives it word for word."""

    question = models.CharField(
        _("question"), max_length=MAX_QUESTION_LENGTH, help_text=_("As a visitor would ask it. It may be on a button.")
    )
    text = models.TextField(
        _("answer"),
        validators=[MaxLengthValidator(MAX_TEXT_LENGTH)],
        help_text=_("Visitors get it word for word. Web addresses in it become links."),
    )
    phrasings = models.TextField(
        _("other ways to ask"),
        blank=True,
        validators=[MaxLengthValidator(MAX_TEXT_LENGTH)],
        help_text=_("One a line, in any language. Two or three make the answer much easier to find."),
    )
    updated_at = models.DateTimeField(_("changed"), auto_now=True)

    class Meta:
        verbose_name = _("answer")
        verbose_name_plural = _("answers")
        ordering = ["question"]
        constraints = [
            models.UniqueConstraint(
                Lower("question"),
                name="answer_question_is_unique",
                violation_error_message=_("This question already has an answer."),
            )
        ]
        triggers = [renew_revision()]

    def __str__(self) -> str:
        return self.question

    @property
    def ways_to_ask(self) -> list[str]:
        return [self.question, *filter(None, map(str.strip, self.phrasings.splitlines()))]

    def add_phrasing(self, phrasing: str) -> None:
        phrasing = " ".join(phrasing.split())
        if phrasing and phrasing.casefold() not in map(str.casefold, self.ways_to_ask):
            self.phrasings = "\n".join([*self.ways_to_ask[1:], phrasing])
