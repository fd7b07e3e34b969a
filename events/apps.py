from django.apps import AppConfig
from django.db.models.signals import m2m_changed, post_migrate
from django.utils.translation import gettext_lazy as _


class EventsConfig(AppConfig):
    name = "events"
    verbose_name = _("Events")

    def ready(self) -> None:
        from events.domain.coordinators import create_coordinators_group, end_access_to_all

        post_migrate.connect(create_coordinators_group, sender=self)
        m2m_changed.connect(end_access_to_all, sender="events.Organiser_coordinators")
