from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.db.backends.postgresql import client

from eventsite.server.postgres.server import programs_for


class DatabaseClient(client.DatabaseClient):
    """`dbshell` runs the private cluster's own psql, which need not be on PATH."""

    @classmethod
    def settings_to_cmd_args_env(cls, settings_dict: dict[str, Any], parameters: Iterable[str]) -> Any:
        (program, *arguments), environment = super().settings_to_cmd_args_env(settings_dict, parameters)
        if settings.PRIVATE_CLUSTER:
            program = str(programs_for(settings.PRIVATE_CLUSTER.data) / program)
        return [program, *arguments], environment
