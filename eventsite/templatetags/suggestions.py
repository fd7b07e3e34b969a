from django import template

from events.domain.access import AnyUser, organisers_of
from events.suggestions import queue

register = template.Library()


@register.simple_tag
def waiting_suggestions(user: AnyUser) -> int:
    return (queue.waiting() & queue.suggestions_within(organisers_of(user))).count()
