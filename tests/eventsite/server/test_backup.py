import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from eventsite.server.backup.files import Replacement
from eventsite.server.postgres.cluster import Cluster
from tests.support.chat import visit
from tests.support.site import Site
from tests.support.web import log_in, search

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename ~ '^(auth|chat|events|eventsite)_'"


def contents(site):
    """Every row and kept file. The change log is the index's, and starts afresh."""
    with Cluster(site.data_dir / "postgres").in_use():
        tables = [table for (table,) in site.sql(TABLES) if not table.startswith("events_change")]
        rows = {table: site.sql(f"SELECT whole::text FROM {table} AS whole ORDER BY 1") for table in tables}
    paths = [site.data_dir / "secret_key", *site.data_dir.glob("uploads/**/*"), *site.data_dir.glob("secret_key.*")]
    return rows, {path.relative_to(site.data_dir): path.read_bytes() for path in paths if path.is_file()}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("original"), "--demo") as site:
        site.sql("UPDATE events_event SET description = description || %s", ["\ttab\n\\.\r\\N 🎷"])
        with visit(site) as visitor:
            visitor.say("Any jazz?")
        site.backup = site.folder / "site.zip"
        site.report = site.run("backup", site.backup).stdout
        site.contents = contents(site)
        yield site


def altered(backup, folder, change):
    """A copy of the backup whose members went through `change(name, content)`."""
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(folder / "altered.zip", "w") as target:
        for name in source.namelist():
            target.writestr(*change(name, source.read(name)))
    return folder / "altered.zip"


def with_migrations(change):
    def alter(name, content):
        if name == "manifest.json":
            manifest = json.loads(content)
            content = json.dumps({**manifest, "migrations": change(manifest["migrations"])})
        return name, content

    return alter


def test_everything_comes_back_on_a_new_folder(original, tmp_path):
    site = Site(tmp_path, migrated=False)

    site.run("restore", original.backup)

    assert contents(site) == original.contents
    assert original.backup.stat().st_mode & 0o777 == 0o600
    with site:
        assert search(site, limit=200) == search(original, limit=200)
        assert log_in(site.url, original.admin_password).status_code == 302
        site.import_csv("title,start\nXylophones,2035-03-05\n")
        assert search(site, search="xylophones")["total"] == 1


def test_data_is_overwritten_only_on_request_even_while_serving(original):
    found = search(original)["total"]
    original.sql("UPDATE events_event SET published = false")
    (original.data_dir / "uploads/later.png").touch()

    assert "--overwrite" in original.run("restore", original.backup, check=False).stderr
    assert contents(original) != original.contents

    original.run("restore", original.backup, "--overwrite")

    assert contents(original) == original.contents
    original.wait_for_index()
    assert search(original)["total"] == found


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda name, content: (name, b"" if name == "tables/events_venue.tsv" else content), "foreign key"),
        (lambda name, content: (name.replace("uploads/", "uploads/../../"), content), "damaged"),
        (with_migrations(lambda applied: [*applied, ["events", "9999_future"]]), "newer version"),
    ],
)
def test_a_failed_restore_leaves_what_was_there(original, tmp_path, change, complaint):
    original.sql("UPDATE events_event SET title = 'Changed since'")
    next(original.data_dir.glob("uploads/**/*.*")).write_text("Changed since")
    before = contents(original)

    result = original.run("restore", altered(original.backup, tmp_path, change), "--overwrite", check=False)

    assert result.returncode != 0
    assert complaint in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert contents(original) == before


def test_a_key_alone_counts_as_data(original, tmp_path):
    site = Site(tmp_path)
    site.run("create_api_key", "only")

    assert "--overwrite" in site.run("restore", original.backup, check=False).stderr


def test_backup_says_which_site_it_saved_and_how_much(original):
    rows, files = original.contents

    assert f"the site of {original.data_dir} in" in original.report
    counts = f"Events: {len(rows['events_event'])}, conversations: 1, users: 1, uploaded files: {len(files) - 1}."
    assert counts in original.report


@pytest.mark.parametrize(
    ("command", "has_tables"), [("backup", False), ("backup", True), ("export_events", False)], ids=str
)
def test_a_folder_with_no_site_is_not_saved_over_a_good_file(tmp_path, command, has_tables):
    site = Site(tmp_path, migrated=has_tables)
    (file := tmp_path / "last-night.json").write_text("Good")

    result = site.run(command, file, check=False)

    assert (result.returncode, file.read_text()) == (1, "Good")
    assert f"There is no site in {site.data_dir}." in result.stderr
    assert (site.data_dir / "postgres").exists() == has_tables


def test_a_backup_that_would_lack_a_picture_is_made_only_on_request(original, tmp_path):
    (file := tmp_path / "site.zip").write_text("Good")
    [(name,)] = original.sql("SELECT min(file) FROM events_picture WHERE file <> ''")
    picture = original.data_dir / "uploads" / name
    picture.rename(tmp_path / "picture")

    refused = original.run("backup", file, check=False)
    kept = file.read_text()
    partial = original.run("backup", file, "--skip-unreadable")
    (tmp_path / "picture").rename(picture)

    assert (refused.returncode, kept) == (1, "Good")
    assert f"Cannot read {picture} (No such file or directory), so nothing was saved." in refused.stderr
    assert f"Left out {picture}" in partial.stderr
    assert zipfile.is_zipfile(file)


def test_a_file_that_cannot_be_put_in_place_undoes_the_database_and_the_other_files(original):
    original.sql("UPDATE events_event SET title = 'Changed since'")
    *others, last = sorted(original.data_dir.glob("uploads/pictures/*"))
    others[0].write_text("Changed since")
    others[1].unlink()
    (obstacle := last.with_name(f"{last.name}.replaced")).mkdir()
    before = contents(original)

    result = original.run("restore", original.backup, "--overwrite", check=False)
    obstacle.rmdir()

    assert "Nothing was changed" in result.stderr
    assert contents(original) == before


def test_a_folder_in_the_place_of_a_picture_gives_way(original):
    picture = max(original.data_dir.glob("uploads/pictures/*"))
    picture.unlink()
    picture.mkdir()
    (picture / "stray").touch()

    original.run("restore", original.backup, "--overwrite")
    shutil.rmtree(f"{picture}.replaced")

    assert contents(original) == original.contents


def test_a_former_upload_that_will_not_go_is_reported_and_fails_nothing(original, tmp_path, monkeypatch):
    (tmp_path / "uploads").mkdir()
    (stuck := tmp_path / "uploads/stuck.png").touch()

    def refuse(path, missing_ok):  # Permissions would not stop a test that runs as root.
        if path == stuck:
            raise PermissionError

    with zipfile.ZipFile(original.backup) as archive, (replacement := Replacement(archive, tmp_path)).unpacked():
        replacement.swap()
    monkeypatch.setattr(Path, "unlink", refuse)

    assert list(replacement.remove_former_files()) == [stuck]


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can work in another user's folder.")
def test_root_restores_for_the_owner_of_the_data_folder(original, tmp_path):
    site = Site(tmp_path, migrated=False)
    site.data_dir.mkdir()
    os.chown(site.data_dir, 1, 1)
    (elsewhere := tmp_path / "roots-own").touch()
    (site.data_dir / "link").symlink_to(elsewhere)

    site.run("restore", original.backup)

    assert {(path.lstat().st_uid, path.lstat().st_gid) for path in site.data_dir.rglob("*")} == {(1, 1)}
    assert elsewhere.stat().st_uid == 0
