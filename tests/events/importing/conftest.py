import pytest

from events.importing.options import Options
from events.importing.report import Report
from events.importing.run import import_file


@pytest.fixture
def load(db, tmp_path):
    """Imports text or bytes as a file of the given name, and returns the report."""

    def load(content, name="events.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        report = Report()
        import_file(path, name, Options(**options), report)
        return report

    return load
