from django.db import connection


def test_a_migration_may_alter_a_table_whose_rows_the_one_before_changed(db):
    with connection.schema_editor() as first:
        first.execute("CREATE TABLE trial (id int PRIMARY KEY, parent int REFERENCES trial INITIALLY DEFERRED)")
        first.execute("INSERT INTO trial VALUES (1, 1)")
    with connection.schema_editor() as second:
        second.execute("ALTER TABLE trial ADD note text DEFAULT 'added'")

    with connection.cursor() as cursor:
        assert cursor.execute("SELECT * FROM trial").fetchall() == [(1, 1, "added")]
