"""Keys and conversations refer to an agent by name. They follow it, and never pass to the name's next owner."""

from django.db import transaction
from django.db.models.signals import post_delete, pre_save
from django.dispatch import receiver

from chat.models.agents import StoredAgent
from chat.models.conversation import Bookmark, Conversation
from chat.models.flows import DeletedFlow, Flow
from chat.models.validators import MAX_NAME_LENGTH
from eventsite.models import ApiKey

# No agent can be called so. Merely taking the name out could leave a key with none, which means every public agent.
DELETED = " (deleted)"


@receiver(pre_save, sender=StoredAgent)
def _follow_renaming(instance: StoredAgent, **signal: object) -> None:
    former = StoredAgent.objects.filter(pk=instance.pk).values_list("name", flat=True).first()
    if former and former != instance.name:
        _repoint(former, instance.name)


@receiver(post_delete, sender=StoredAgent)
@receiver(post_delete, sender=Flow)
def _retire_name(instance: StoredAgent | Flow, **signal: object) -> None:
    Bookmark.objects.filter(conversation__agent=instance.name).delete()
    _repoint(instance.name, instance.name[: MAX_NAME_LENGTH - len(DELETED)] + DELETED)
    if isinstance(instance, Flow):
        DeletedFlow.objects.get_or_create(name=instance.name)


@transaction.atomic
def _repoint(former: str, name: str) -> None:
    Conversation.objects.filter(agent=former).update(agent=name)
    for key in ApiKey.objects.filter(agents__contains=[former]).select_for_update():
        key.agents = list(dict.fromkeys(name if each == former else each for each in key.agents))
        key.save(update_fields=["agents"])
