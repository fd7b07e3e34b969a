"""conda-forge's PostgreSQL with pgvector, holding the same vectors at half precision, all in its shared buffers."""

import asyncio
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import psutil
import psycopg
import rattler

from eventsite.server.postgres import server
from eventsite.server.postgres.cluster import ROLE, Cluster

BREADTHS = (40, 80, 160, 320, 640, 1000)
NEAREST = "SELECT id FROM events WHERE day BETWEEN %s AND %s ORDER BY {} LIMIT 10"
# Adding zero keeps the planner off the HNSW index, and adding it to the day keeps it off the B-tree.
EXACT = NEAREST.format("(vector <#> %s::halfvec) + 0")
HNSW = NEAREST.format("vector <#> %s::halfvec").replace("day", "day + 0")


class Pgvector:
    def __init__(self, connection):
        self.connection = connection
        self.process = psutil.Process(connection.info.backend_pid)

    @classmethod
    @contextmanager
    def running(cls, folder):
        cluster, programs = Cluster(folder), _programs()
        with (
            mock.patch.dict(os.environ, PATH=f"{programs}:{os.environ['PATH']}"),
            mock.patch.dict(server.SERVER_SETTINGS, shared_buffers="1GB", maintenance_work_mem="1GB"),
            cluster.in_use(),
            psycopg.connect(host=cluster.socket_folder, user=ROLE, dbname="postgres", autocommit=True) as connection,
        ):
            yield cls(connection)

    def fill(self, days, vectors):
        """Does nothing if it has been filled before. Rows lie in order of their day, which suits the exact plan."""
        if self.connection.execute("SELECT to_regclass('nearest')").fetchone()[0]:
            return
        with self.connection.transaction(), self.connection.cursor() as cursor:
            cursor.execute("CREATE EXTENSION vector")
            cursor.execute(f"CREATE TABLE events (id int, day int, vector halfvec({vectors.shape[1]}))")
            with cursor.copy("COPY events FROM STDIN") as copy:
                for id in days.argsort().tolist():
                    copy.write_row([id, int(days[id]), literal(vectors[id])])
            cursor.execute("CREATE INDEX ON events (day)")
            cursor.execute("CREATE INDEX nearest ON events USING hnsw (vector halfvec_ip_ops)")
        self.connection.execute("VACUUM ANALYZE")

    def plans(self):
        """Each plan's name and query, after setting it up: an exact scan, then HNSW ever more broadly."""
        self.connection.execute("SET max_parallel_workers_per_gather = 0; SET hnsw.iterative_scan = relaxed_order")
        self.connection.execute("RESET enable_seqscan")
        yield "exact", EXACT
        self.connection.execute("SET enable_seqscan = off")
        for breadth in BREADTHS:
            self.connection.execute(f"SET hnsw.ef_search = {breadth}")
            yield f"HNSW, ef_search {breadth}", HNSW

    def nearest(self, sql, first, last, vector):
        return [id for (id,) in self.connection.execute(sql, [first, last, vector], prepare=True)]


def _programs():
    """Outside the site's folder, as root runs PostgreSQL under an account that may not look in there."""
    prefix = Path(tempfile.gettempdir(), "eventsite-benchmark-pgvector")

    async def install():
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], ["postgresql", "pgvector 0.8.*"], virtual_packages=machine)
        await rattler.install(records, prefix, show_progress=False)

    if not (prefix / "bin/initdb").exists():
        asyncio.run(install())
    return prefix / "bin"


def literal(vector):
    return str(vector.astype(float).round(5).tolist())
