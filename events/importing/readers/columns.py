"""Which column fills which field."""

from django.utils.translation import gettext as _

from events.importing.cells.text import quoted
from events.importing.errors import ImportRefused
from events.importing.fields import EXPORT_FIELDS, FIELDS, IGNORE, KEEP, VISIBILITY_FIELDS, plain, recognise
from events.importing.readers.export import is_export
from events.importing.readers.suitability import may_hide_rows, suits
from events.importing.report import Column

# What the names of an export's own columns mean in other people's files.
_USUAL_MEANINGS = {"uid": "id", "dates": "start"}
_SAMPLES = 3


def map_columns(names: list[str], values: list[list[str]], mapping: dict[str, str]) -> tuple[list[Column], str]:
    """The columns, and a question if one of them is in doubt. `values` are some of each column's.

    What `mapping` says comes first. A column that nothing claims is kept with the event, privately.
    """
    chosen = _chosen(names, mapping)
    usual = _usual(["" if position in chosen else name for position, name in enumerate(names)], values)
    fields = {at: field for at, field in usual.items() if field == "tags" or field not in chosen.values()} | chosen
    if "start" not in fields.values():  # A lone "Start time" may hold the date too.
        fields |= {at: "start" for at in usual if usual[at] == "start_time" and suits("start", values[at])}
    first_values = {field: next(iter(values[at]), "") for at, field in fields.items()}
    if not is_export(first_values.get("uid"), first_values.get("updated")):
        for position, field in fields.items():
            if field in EXPORT_FIELDS:
                meaning = _USUAL_MEANINGS.get(field, KEEP)
                fields[position] = KEEP if meaning in first_values else meaning
    elif "featured" in names:  # Only staff choose what is featured.
        fields[names.index("featured")] = IGNORE
    samples = [[value[:80] for value in some[:_SAMPLES]] for some in values]
    columns = [Column(name, fields.get(at, KEEP), samples[at]) for at, name in enumerate(names)]
    doubtful = [name for at, name in enumerate(names) if at not in fields and may_hide_rows(name, values[at])]
    question = _(
        "It is not clear whether these columns say who may see an event: %s. "
        "Give each the field “public”, “private” or “visibility” if it does, or else “keep”."
    )
    return columns, question % ", ".join(map(quoted, doubtful)) if doubtful else ""


def _usual(names: list[str], values: list[list[str]]) -> dict[int, str]:
    """In French, "Public" is also the audience. With no value that we know, such a column is asked about."""
    fields = recognise(names, lambda at, field: suits(field, values[at]))
    return {
        at: field
        for at, field in fields.items()
        if field not in VISIBILITY_FIELDS or not values[at] or suits(field, values[at])
    }


def _chosen(names: list[str], mapping: dict[str, str]) -> dict[int, str]:
    chosen: dict[int, str] = {}
    for name, wanted in mapping.items():
        field = wanted if wanted in (*FIELDS, KEEP, IGNORE) else recognise([wanted]).get(0)
        if not field:
            message = _("There is no field called %(field)s. The fields are: %(all)s.")
            known = [field for field in (*FIELDS, KEEP, IGNORE) if field not in EXPORT_FIELDS]
            raise ImportRefused(message % {"field": quoted(wanted), "all": ", ".join(known)})
        alike = [name] if name in names else [other for other in names if plain(other) == plain(name)]
        if not alike:
            message = _("There is no column called %(name)s. The columns are: %(all)s.")
            raise ImportRefused(message % {"name": quoted(name), "all": ", ".join(names)})
        if field in chosen.values() and field not in ("tags", KEEP, IGNORE):
            raise ImportRefused(_("Two columns cannot both fill the field %s.") % quoted(field))
        chosen[names.index(alike[0])] = field
    return chosen
