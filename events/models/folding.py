"""Text as the admin's searches compare it, worked out by PostgreSQL so that plain SQL writers keep it right too."""

from typing import Any

from django.db import models


class Folded(models.Func):
    """Its texts, in lower case and without accents. Most are plain ASCII, which is spared the slow way."""

    output_field = models.TextField()
    arg_joiner = ")::text || ' ' || ("
    template = (
        'CASE WHEN octet_length({text}) = length({text}) THEN lower({text} COLLATE "C") ELSE translate(replace('
        "regexp_replace(lower(normalize({text}, NFKD)), '[\\u0300-\\u036f]', '', 'g'), 'ß', 'ss'), 'øłđıς’', 'oldiσ''')"
        ' COLLATE "C" END'
    ).format(text="((%(expressions)s)::text)")

    def as_sql(self, *args: Any, **kwargs: Any) -> Any:
        sql, parameters = super().as_sql(*args, **kwargs)
        return sql, [*parameters] * self.template.count("%(expressions)s")


def folded_column(*columns: str) -> Any:
    return models.GeneratedField(expression=Folded(*columns), output_field=models.TextField(), db_persist=True)
