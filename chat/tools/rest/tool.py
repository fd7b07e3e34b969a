from chat.core.context import Context
from chat.core.tool import Arguments, Outcome, Tool
from chat.models.rest import RestTool
from chat.tools.links import links_in
from chat.tools.rest.call import Call
from chat.tools.rest.cards import frames_for
from chat.tools.rest.enricher import Enricher
from chat.tools.rest.result import fit, result_of
from chat.tools.rest.source import Source


def rest_tool(stored: RestTool, calls: list[Call] | None = None) -> Tool:
    """Each request that it makes is added to `calls`, if that is given."""
    source = Source(stored)
    enricher = Enricher(stored, stored.enrich_with) if stored.enrich_with else None

    async def run(arguments: Arguments, context: Context) -> Outcome:
        made = [] if calls is None else calls
        found = await source.find(arguments, stored.max_rows, made)
        rows, problem = await enricher.enrich(found.rows, made) if enricher else ([row.kept for row in found.rows], "")
        fitted = fit(rows)
        cards = frames_for(stored, rows[: len(fitted)], max(found.total or 0, found.received))
        return Outcome(result_of(fitted, found, problem), [*links_in(fitted), *cards])

    return Tool(
        name=stored.name,
        description=stored.description,
        parameters=source.endpoint.schema,
        validate=source.endpoint.validate,
        run=run,
        is_action=stored.method != "GET" and not stored.rows,
    )
