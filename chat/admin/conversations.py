from dataclasses import dataclass
from typing import Any, TypeVar

import orjson
from django.contrib import admin
from django.db.models import Count, Exists, Model, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from chat.admin.searches import describe, describe_pin
from chat.core.messages import OWN_CALL_PREFIX
from chat.core.verdict import pair_calls
from chat.models import Conversation, Turn

QUESTION_LENGTH = 90
OUTCOMES = {
    **{kind.value: (kind.label, Q(outcome=kind)) for kind in Turn.Outcome if kind != Turn.Outcome.OPENING},
    "unhelpful": (_("Not helpful"), Q(feedback=Turn.Feedback.DOWN)),
    "helpful": (_("Helpful"), Q(feedback=Turn.Feedback.UP)),
}

Row = TypeVar("Row", bound=Model)


class ReadOnlyAdmin(admin.ModelAdmin[Row]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False


class OutcomeFilter(admin.SimpleListFilter):
    title = _("outcome")
    parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin[Any]) -> list[tuple[str, str]]:
        return [(name, str(label)) for name, (label, _condition) in OUTCOMES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Conversation]) -> QuerySet[Conversation]:
        outcome = OUTCOMES.get(self.value() or "")
        return queryset.filter(Exists(_its_turns().filter(outcome[1]))) if outcome else queryset


@admin.register(Conversation)
class ConversationAdmin(ReadOnlyAdmin[Conversation]):
    list_display = ["first_question", "agent", "turn_count", "outcomes", "active_at"]
    list_filter = [OutcomeFilter, "agent", "active_at"]
    list_per_page = 50
    ordering = ["-active_at"]
    search_fields = ["turns__question"]
    show_facets = admin.ShowFacets.NEVER
    fields = ["agent", "started_at", "active_at"]
    change_form_template = "admin/chat/conversation/transcript.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Conversation]:
        # Subqueries, unlike joins, run only for the rows on the page.
        questions = _its_turns().exclude(question="").order_by("number").values("question")
        count = _its_turns().values("conversation").annotate(count=Count("*")).values("count")
        outcomes = {
            f"has_{name}": Subquery(_its_turns().filter(condition).values("id")[:1])
            for name, (_label, condition) in OUTCOMES.items()
        }
        conversations = super().get_queryset(request)
        return conversations.annotate(question=Subquery(questions[:1]), count=Subquery(count), **outcomes)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        conversation = context["original"]
        context["transcript"] = [
            (
                turn,
                _calls_of(turn),
                [(describe(each), each["found"]) for each in turn.searches],
                describe_pin(turn.pinned),
            )
            for turn in conversation.turns.order_by("number")
        ]
        context["state"] = conversation.state and _indented(conversation.state)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("first question"))
    def first_question(self, conversation: Any) -> str:
        return Truncator(conversation.question or conversation).chars(QUESTION_LENGTH)

    @admin.display(description=_("turns"))
    def turn_count(self, conversation: Any) -> int:
        return conversation.count or 0

    @admin.display(description=_("outcomes"))
    def outcomes(self, conversation: Conversation) -> str:
        return ", ".join(
            str(label) for name, (label, _condition) in OUTCOMES.items() if getattr(conversation, f"has_{name}")
        )


@dataclass(frozen=True)
class ShownCall:
    name: str
    arguments: str
    result: str
    by_model: bool


def _its_turns() -> QuerySet[Turn]:
    return Turn.objects.filter(conversation=OuterRef("pk"))


def _calls_of(turn: Turn) -> list[ShownCall]:
    return [
        ShownCall(
            call["function"]["name"],
            call["function"]["arguments"],
            _indented(result),
            by_model=not call["id"].startswith(OWN_CALL_PREFIX),
        )
        for call, result in pair_calls(turn.messages)
    ]


def _indented(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()
