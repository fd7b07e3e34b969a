from itertools import islice

from django.db import migrations

from chat.core.verdict import Evidence, judge

BATCH = 200
EVIDENCE = ["question", "reason", "failure", "messages", "frames"]


def judge_stored_turns(apps, schema_editor):
    """From their transcripts. Those do not hold a flow's searches, or a page's pinned filter."""
    turns = apps.get_model("chat", "Turn").objects.using(schema_editor.connection.alias)
    stored = turns.only(*EVIDENCE).iterator(BATCH)
    while batch := list(islice(stored, BATCH)):
        for turn in batch:
            evidence = Evidence(**{name: getattr(turn, name) for name in EVIDENCE})
            turn.outcome, turn.searches, turn.failure = judge(evidence)
        turns.bulk_update(batch, ["outcome", "searches", "failure"])


class Migration(migrations.Migration):
    dependencies = [("chat", "0005_outcomes")]

    operations = [migrations.RunPython(judge_stored_turns, migrations.RunPython.noop)]
