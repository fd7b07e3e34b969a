"""The other engines. Each gets the same text and filters, and returns ten stored rows and a total."""

import json
import subprocess
import urllib.request
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

import psutil
import psycopg
import tantivy
from whoosh import analysis, fields, index, qparser
from whoosh import query as whoosh_query

from benchmarks.search.corpus import day_number
from tests.support.processes import free_port
from tests.support.site import wait_until

BOOSTS = {"title": 27.0, "city": 3.0, "description": 1.0}
SHOWN = ["id", "title", "summary", "start", "city", "country"]


def days(query):
    return day_number(query["date_from"]), day_number(query["date_to"])


class Tantivy:
    name = tantivy.__version__.split(",")[0]

    def __init__(self, events, folder):
        schema = tantivy.SchemaBuilder()
        for field in BOOSTS:
            schema.add_text_field(field, tokenizer_name="en_stem")
        schema.add_text_field("country", tokenizer_name="raw", index_option="basic")
        schema.add_integer_field("day", indexed=True, fast=True)
        schema.add_bytes_field("row", stored=True)
        self.schema = schema.build()
        self.index = tantivy.Index(self.schema, str(folder))
        writer = self.index.writer(heap_size=1_000_000_000, num_threads=1)
        for event in events:
            document = tantivy.Document(**{field: event[field] for field in [*BOOSTS, "country"]})
            document.add_integer("day", event["day"])
            document.add_bytes("row", json.dumps({field: event[field] for field in SHOWN}).encode())
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
        self.index.reload()
        self.searcher = self.index.searcher()

    def rank(self, query):
        make = tantivy.Query
        parts = [self.index.parse_query(word, list(BOOSTS), field_boosts=BOOSTS) for word in query["search"].split()]
        parts.append(make.range_query(self.schema, "day", tantivy.FieldType.Integer, *days(query)))
        if "country" in query:
            parts.append(make.term_query(self.schema, "country", query["country"], index_option="basic"))
        return self.searcher.search(make.boolean_query([(tantivy.Occur.Must, part) for part in parts]), 10, count=True)

    def search(self, query):
        found = self.rank(query)
        return found.count, [self.searcher.doc(address)["row"] for _, address in found.hits]


class StockWhoosh:
    name = "Whoosh 2.7.4, as it comes"

    def __init__(self, events, folder):
        text = {
            field: fields.TEXT(analysis.StemmingAnalyzer(), phrase=False, field_boost=boost)
            for field, boost in BOOSTS.items()
        }
        schema = fields.Schema(**text, country=fields.ID(), day=fields.NUMERIC(), row=fields.STORED())
        whoosh = index.create_in(folder, schema)
        with whoosh.writer(limitmb=512) as writer:
            for event in events:
                indexed = {field: event[field] for field in [*BOOSTS, "country", "day"]}
                writer.add_document(**indexed, row={field: event[field] for field in SHOWN})
        self.parser = qparser.MultifieldParser(list(BOOSTS), schema)
        self.searcher = whoosh.searcher()

    def search(self, query):
        parts = [self.parser.parse(query["search"]), whoosh_query.NumericRange("day", *days(query))]
        if "country" in query:
            parts.append(whoosh_query.Term("country", query["country"]))
        found = self.searcher.search(whoosh_query.And(parts), limit=10)
        return len(found), [hit["row"] for hit in found]


class PostgresFullText:
    @classmethod
    @contextmanager
    def filled(cls, events, database_url):
        with psycopg.connect(database_url, autocommit=True) as connection:
            try:
                yield cls(events, connection)
            finally:
                connection.execute("DROP TABLE IF EXISTS peer")

    def __init__(self, events, connection):
        self.connection = connection
        run = self.connection.execute
        self.name = f"PostgreSQL {run('SHOW server_version').fetchone()[0].split()[0]} full text, GIN"
        run("""
            CREATE UNLOGGED TABLE peer (
                id int, title text, summary text, start text, city text, country text, description text, day int,
                words tsvector GENERATED ALWAYS AS (
                    setweight(to_tsvector('english', title), 'A') || setweight(to_tsvector('english', city), 'C')
                    || to_tsvector('english', description)
                ) STORED
            )
        """)
        with self.connection.cursor().copy("COPY peer FROM STDIN") as copy:
            for event in events:
                copy.write_row([event[field] for field in [*SHOWN, "description", "day"]])
        run("CREATE INDEX ON peer USING gin (words); CREATE INDEX ON peer (day); CREATE INDEX ON peer (country, day)")
        run("VACUUM ANALYZE peer")

    def search(self, query):
        return self.connection.execute(
            f"""
            SELECT count(*) OVER (), {", ".join(SHOWN)} FROM peer, plainto_tsquery('english', %s) AS wanted
            WHERE words @@ wanted AND day BETWEEN %s AND %s {"AND country = %s" if "country" in query else ""}
            ORDER BY ts_rank(words, wanted) DESC, day LIMIT 10
            """,
            [query["search"], *days(query), *([query["country"]] if "country" in query else [])],
            prepare=False,
        ).fetchall()


class Meilisearch:
    """With its default ranking, typo tolerance and estimated totals."""

    def __init__(self, process, port):
        self.process, self.port = process, port
        wait_until(self._is_up)
        self.name = f"Meilisearch {self._call('/version')['pkgVersion']}"
        settings = {
            "searchableAttributes": list(BOOSTS),
            "filterableAttributes": ["day", "country"],
            "displayedAttributes": SHOWN,
        }
        self._finish(self._call("/indexes/events/settings", json.dumps(settings).encode(), "PATCH"))

    @classmethod
    @contextmanager
    def running(cls, program, folder):
        port = free_port()
        options = ["--no-analytics", "--log-level=OFF", "--max-indexing-threads=1", "--http-payload-size-limit=4GB"]
        command = [program, f"--http-addr=127.0.0.1:{port}", *options]
        process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            yield cls(process, port)
        finally:
            process.terminate()
            process.wait()

    def add(self, events_as_json):
        self._finish(self._call("/indexes/events/documents", events_as_json))

    def path_for(self, query):
        conditions = "day {} TO {}".format(*days(query))
        if "country" in query:
            conditions += f" AND country = '{query['country']}'"
        parameters = {"q": query["search"], "filter": conditions, "limit": 10, "matchingStrategy": "all"}
        return f"/indexes/events/search?{urlencode(parameters)}"

    def first_title(self, text):
        hits = self._call("/indexes/events/search", json.dumps({"q": text, "limit": 1}).encode())["hits"]
        return hits[0]["title"] if hits else None

    def _call(self, path, body=None, method=None):
        url, headers = f"http://127.0.0.1:{self.port}{path}", {"Content-Type": "application/json"}
        with urllib.request.urlopen(urllib.request.Request(url, body, headers, method=method)) as response:
            return json.load(response)

    def _is_up(self):
        with suppress(OSError):
            return self._call("/health")

    def _finish(self, task):
        path = f"/tasks/{task['taskUid']}"
        wait_until(lambda: self._call(path)["finishedAt"], seconds=3600)
        assert self._call(path)["status"] == "succeeded", self._call(path)
