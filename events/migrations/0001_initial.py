import datetime
import django.contrib.postgres.fields
import django.contrib.postgres.functions
import django.core.validators
import django.db.models.deletion
import django.db.models.functions.datetime
import django.db.models.functions.text
import django.utils.timezone
import events.models.changes
import events.models.fields
import events.models.picture
import pgtrigger.compiler
import pgtrigger.migrations
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('transaction', events.models.changes.TransactionIdField(db_default=models.Func(function='pg_current_xact_id'), db_index=True)),
                ('kind', models.CharField(choices=[('event', 'Event'), ('withdrawal', 'Withdrawal'), ('venue', 'Venue'), ('organiser', 'Organiser'), ('tag', 'Tag')], max_length=10)),
                ('ids', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), size=None)),
                ('made_at', models.DateTimeField(db_default=django.db.models.functions.datetime.Now())),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='ChangeLog',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('identity', models.UUIDField(db_default=django.contrib.postgres.functions.RandomUUID())),
                ('pruned_through', events.models.changes.TransactionIdField(null=True)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(blank=True, db_default='', default='', editable=False, max_length=300, verbose_name='source')),
                ('source_id', models.CharField(blank=True, db_default='', default='', editable=False, max_length=500, verbose_name='id in the source')),
                ('extra', models.JSONField(blank=True, help_text='Never shown to visitors.', null=True, verbose_name='other imported columns')),
                ('city', models.CharField(blank=True, db_default='', default='', max_length=200, verbose_name='city')),
                ('region', models.CharField(blank=True, db_default='', default='', max_length=200, verbose_name='region')),
                ('country', models.CharField(blank=True, db_default='', default='', max_length=2, verbose_name='country')),
                ('uid', models.UUIDField(db_default=django.contrib.postgres.functions.RandomUUID(), default=uuid.uuid4, editable=False, unique=True)),
                ('title', models.CharField(max_length=500, verbose_name='title')),
                ('description', models.TextField(blank=True, db_default='', default='', help_text='Plain text or Markdown.', max_length=50000, verbose_name='description')),
                ('published', models.BooleanField(db_default=False, default=False, help_text='Otherwise it is a draft, which visitors cannot see.', verbose_name='published')),
                ('status', models.CharField(choices=[('scheduled', 'Scheduled'), ('postponed', 'Postponed'), ('cancelled', 'Cancelled')], db_default='scheduled', default='scheduled', max_length=10, verbose_name='status')),
                ('time_zone', models.CharField(max_length=64, validators=[events.models.fields.validate_time_zone], verbose_name='time zone')),
                ('url', models.URLField(blank=True, db_default='', default='', max_length=2000, validators=[django.core.validators.URLValidator(schemes=['http', 'https'])], verbose_name='link')),
                ('place_note', models.CharField(blank=True, db_default='', default='', max_length=500, verbose_name='place, in words')),
                ('attendance', models.CharField(choices=[('in_person', 'In person'), ('online', 'Online'), ('both', 'In person and online')], db_default='in_person', default='in_person', max_length=10, verbose_name='attendance')),
                ('price', models.CharField(choices=[('unknown', 'Not known'), ('free', 'Free'), ('paid', 'Paid')], db_default='unknown', default='unknown', max_length=10, verbose_name='price')),
                ('price_min', models.DecimalField(blank=True, decimal_places=2, max_digits=12, null=True, verbose_name='lowest price')),
                ('price_max', models.DecimalField(blank=True, decimal_places=2, max_digits=12, null=True, verbose_name='highest price')),
                ('currency', models.CharField(blank=True, db_default='', default='', help_text='A code such as EUR.', max_length=3, verbose_name='currency')),
                ('price_note', models.CharField(blank=True, db_default='', default='', max_length=500, verbose_name='price note')),
                ('booking_url', models.URLField(blank=True, db_default='', default='', max_length=2000, validators=[django.core.validators.URLValidator(schemes=['http', 'https'])], verbose_name='booking link')),
                ('sold_out', models.BooleanField(db_default=False, default=False, verbose_name='sold out')),
                ('languages', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=3), blank=True, db_default=[], default=list, help_text='Codes such as en, separated by commas.', size=None, verbose_name='languages')),
                ('age_min', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='youngest age')),
                ('age_max', models.PositiveSmallIntegerField(blank=True, null=True, verbose_name='oldest age')),
                ('is_demo', models.BooleanField(db_default=False, default=False, editable=False, verbose_name='demo data')),
                ('created_at', models.DateTimeField(auto_now_add=True, db_default=django.db.models.functions.datetime.Now(), verbose_name='created')),
                ('updated_at', models.DateTimeField(auto_now=True, db_default=django.db.models.functions.datetime.Now(), verbose_name='updated')),
            ],
            options={
                'verbose_name': 'event',
            },
        ),
        migrations.CreateModel(
            name='ImportJob',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=300, verbose_name='file')),
                ('uploaded_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='uploaded')),
                ('state', models.CharField(choices=[('checking', 'Being checked'), ('asking', 'Waiting for an answer'), ('checked', 'Checked, not yet imported'), ('importing', 'Being imported'), ('imported', 'Imported'), ('refused', 'Refused')], default='checking', max_length=10, verbose_name='state')),
                ('answers', models.JSONField(default=dict, help_text='The options that its owner chose.')),
                ('rows_read', models.PositiveIntegerField(default=0)),
                ('attempts', models.PositiveSmallIntegerField(default=0)),
                ('message', models.TextField(blank=True, db_default='', default='')),
                ('report', models.JSONField(null=True)),
            ],
            options={
                'verbose_name': 'import',
            },
        ),
        migrations.CreateModel(
            name='Occurrence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('start_date', models.DateField(verbose_name='date')),
                ('start_time', models.TimeField(blank=True, help_text='Leave empty for all day.', null=True, verbose_name='start time')),
                ('end_date', models.DateField(blank=True, null=True, verbose_name='end date')),
                ('end_time', models.TimeField(blank=True, null=True, verbose_name='end time')),
                ('start_fold', models.BooleanField(db_default=False, default=False, editable=False)),
                ('end_fold', models.BooleanField(db_default=False, default=False, editable=False)),
                ('original_date', models.DateField(editable=False)),
                ('original_time', models.TimeField(db_default=datetime.time(0, 0), editable=False)),
                ('from_rule', models.BooleanField(db_default=False, default=False, editable=False)),
                ('moved', models.BooleanField(db_default=False, default=False, editable=False, help_text='Its times were set on their own, so the rule leaves them alone.')),
                ('skipped', models.BooleanField(db_default=False, default=False, help_text='Hidden, as if the series never had this date.', verbose_name='skipped')),
                ('status', models.CharField(choices=[('scheduled', 'Scheduled'), ('postponed', 'Postponed'), ('cancelled', 'Cancelled')], db_default='scheduled', default='scheduled', max_length=10, verbose_name='status')),
                ('title', models.CharField(blank=True, db_default='', default='', max_length=500, verbose_name='other title')),
                ('note', models.CharField(blank=True, db_default='', default='', max_length=1000, verbose_name='note')),
            ],
            options={
                'verbose_name': 'date',
                'ordering': ['start_date', models.OrderBy(models.F('start_time'), nulls_first=True), 'id'],
            },
        ),
        migrations.CreateModel(
            name='Organiser',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=300, verbose_name='name')),
                ('email', models.EmailField(blank=True, db_default='', default='', help_text='Shown to visitors.', max_length=254, verbose_name='email')),
                ('phone', models.CharField(blank=True, db_default='', default='', help_text='Shown to visitors.', max_length=100, verbose_name='phone')),
                ('url', models.URLField(blank=True, db_default='', default='', max_length=2000, validators=[django.core.validators.URLValidator(schemes=['http', 'https'])], verbose_name='website')),
                ('time_zone', models.CharField(blank=True, db_default='', default='', help_text='For its events whose place does not settle the zone.', max_length=64, validators=[events.models.fields.validate_time_zone], verbose_name='default time zone')),
                ('is_demo', models.BooleanField(db_default=False, default=False, editable=False, verbose_name='demo data')),
            ],
            options={
                'verbose_name': 'organiser',
            },
        ),
        migrations.CreateModel(
            name='Origin',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.BigIntegerField(help_text="A hash of the source's id for the event.", null=True)),
                ('fingerprint', models.BigIntegerField(db_index=True, help_text='A hash of its title, start and place.')),
                ('digest', models.BigIntegerField(help_text='A hash of all that the source said.')),
                ('content', models.TextField(help_text='The values last imported, as JSON.')),
                ('withdrawn', models.BooleanField(db_default=False, default=False, help_text='The source, and not a person, made it a draft.')),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Picture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file', models.ImageField(blank=True, db_default='', default='', upload_to=events.models.picture.unguessable_path, verbose_name='file')),
                ('thumbnail', models.ImageField(blank=True, db_default='', default='', editable=False, upload_to=events.models.picture.unguessable_path)),
                ('remote_url', models.URLField(blank=True, db_default='', default='', max_length=2000, validators=[django.core.validators.URLValidator(schemes=['http', 'https'])], verbose_name='or its address')),
                ('alt', models.CharField(blank=True, db_default='', default='', help_text='What it shows, for people who cannot see it.', max_length=300, verbose_name='alt text')),
                ('position', models.PositiveSmallIntegerField(db_default=0, default=0, verbose_name='position')),
            ],
            options={
                'verbose_name': 'picture',
                'ordering': ['position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Recurrence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('start_date', models.DateField(verbose_name='date')),
                ('start_time', models.TimeField(blank=True, help_text='Leave empty for all day.', null=True, verbose_name='start time')),
                ('end_date', models.DateField(blank=True, null=True, verbose_name='end date')),
                ('end_time', models.TimeField(blank=True, null=True, verbose_name='end time')),
                ('start_fold', models.BooleanField(db_default=False, default=False, editable=False)),
                ('end_fold', models.BooleanField(db_default=False, default=False, editable=False)),
                ('rule', models.CharField(help_text='An RFC 5545 RRULE, such as FREQ=WEEKLY;BYDAY=TU.', max_length=1000, verbose_name='rule')),
                ('expanded_until', models.DateField(editable=False, help_text='How far an endless rule has been expanded; empty if the rule ends.', null=True)),
            ],
            options={
                'verbose_name': 'recurrence',
            },
        ),
        migrations.CreateModel(
            name='Source',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=300)),
                ('kind', models.CharField(choices=[('table', 'Table'), ('calendar', 'Calendar'), ('json-ld', 'Json Ld'), ('feed', 'Feed')], max_length=10)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Subscription',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200, verbose_name='name')),
                ('url', models.URLField(help_text='Of a calendar (.ics or webcal://), a JSON-LD file, or a web page with schema.org events in it.', max_length=2000, validators=[django.core.validators.URLValidator(schemes=['http', 'https'])], verbose_name='address')),
                ('minutes', models.PositiveIntegerField(choices=[(15, 'Every 15 minutes'), (60, 'Every hour'), (360, 'Every six hours'), (1440, 'Every day')], default=60, verbose_name='fetch')),
                ('active', models.BooleanField(default=True, help_text='Its events stay while it is paused.', verbose_name='active')),
                ('is_confined', models.BooleanField(default=False, editable=False, help_text="A limited coordinator made it, so it reaches one organiser's events.")),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name='next fetch')),
                ('fetched_at', models.DateTimeField(editable=False, null=True, verbose_name='last fetch')),
                ('succeeded', models.BooleanField(editable=False, null=True, verbose_name='succeeded')),
                ('result', models.TextField(blank=True, db_default='', default='', editable=False, verbose_name='last result')),
                ('report', models.JSONField(editable=False, null=True)),
            ],
            options={
                'verbose_name': 'subscription',
            },
        ),
        migrations.CreateModel(
            name='Tag',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100, verbose_name='name')),
                ('aliases', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=100), blank=True, db_default=[], default=list, help_text='Other words for it, separated by commas.', size=None, verbose_name='aliases')),
                ('is_demo', models.BooleanField(db_default=False, default=False, editable=False, verbose_name='demo data')),
            ],
            options={
                'verbose_name': 'tag',
            },
        ),
        migrations.CreateModel(
            name='UploadPart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('data', models.BinaryField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='Venue',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('city', models.CharField(blank=True, db_default='', default='', max_length=200, verbose_name='city')),
                ('region', models.CharField(blank=True, db_default='', default='', max_length=200, verbose_name='region')),
                ('country', models.CharField(blank=True, db_default='', default='', max_length=2, verbose_name='country')),
                ('name', models.CharField(max_length=300, verbose_name='name')),
                ('street', models.CharField(blank=True, db_default='', default='', max_length=300, verbose_name='street')),
                ('postcode', models.CharField(blank=True, db_default='', default='', max_length=40, verbose_name='postcode')),
                ('latitude', models.FloatField(blank=True, help_text="Without coordinates, searches use the city's.", null=True, verbose_name='latitude')),
                ('longitude', models.FloatField(blank=True, null=True, verbose_name='longitude')),
                ('access_notes', models.TextField(blank=True, db_default='', default='', help_text='Steps, lifts, hearing loops, parking.', verbose_name='access notes')),
                ('aliases', models.JSONField(db_default=[], default=list, editable=False, help_text='The name and city of each venue merged into this one, so that imports still find it.')),
                ('is_demo', models.BooleanField(db_default=False, default=False, editable=False, verbose_name='demo data')),
            ],
            options={
                'verbose_name': 'venue',
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='change',
            trigger=pgtrigger.compiler.Trigger(name='log_truncate', sql=pgtrigger.compiler.UpsertTriggerSql(func='DELETE FROM events_changelog; RETURN NULL;', hash='56f69112688fe32f20dd3d8d47ee49e11994657e', level='STATEMENT', operation='TRUNCATE', pgid='pgtrigger_log_truncate_81f97', table='events_change', when='BEFORE')),
        ),
        migrations.AddField(
            model_name='importjob',
            name='user',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL, verbose_name='uploaded by'),
        ),
        migrations.AddField(
            model_name='occurrence',
            name='event',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='occurrences', to='events.event'),
        ),
        migrations.AddField(
            model_name='organiser',
            name='coordinators',
            field=models.ManyToManyField(blank=True, help_text="A coordinator who is listed under any organiser manages those organisers' events only.", related_name='organisers', to=settings.AUTH_USER_MODEL, verbose_name='coordinators'),
        ),
        migrations.AddField(
            model_name='importjob',
            name='organiser',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='events.organiser'),
        ),
        migrations.AddField(
            model_name='event',
            name='organiser',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='events', to='events.organiser', verbose_name='organiser'),
        ),
        migrations.AddField(
            model_name='origin',
            name='event',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='events.event'),
        ),
        migrations.AddField(
            model_name='picture',
            name='event',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pictures', to='events.event'),
        ),
        migrations.AddField(
            model_name='recurrence',
            name='event',
            field=models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='recurrence', to='events.event'),
        ),
        migrations.AddField(
            model_name='origin',
            name='source',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='events.source'),
        ),
        migrations.AddField(
            model_name='subscription',
            name='organiser',
            field=models.ForeignKey(blank=True, help_text='For the events that name none.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='subscriptions', to='events.organiser', verbose_name='organiser'),
        ),
        migrations.AddField(
            model_name='subscription',
            name='source',
            field=models.OneToOneField(editable=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='events.source'),
        ),
        migrations.AddConstraint(
            model_name='tag',
            constraint=models.CheckConstraint(condition=models.Q(('name__regex', '\\S')), name='tag_has_a_name'),
        ),
        migrations.AddConstraint(
            model_name='tag',
            constraint=models.CheckConstraint(condition=models.Q(('name__contains', ','), _negated=True), name='tag_has_no_comma', violation_error_message='A tag cannot contain a comma.'),
        ),
        migrations.AddConstraint(
            model_name='tag',
            constraint=models.UniqueConstraint(django.db.models.functions.text.Lower('name'), name='tag_name_is_unique', violation_error_message='There is already a tag of that name.'),
        ),
        migrations.AddField(
            model_name='event',
            name='tags',
            field=models.ManyToManyField(blank=True, related_name='events', to='events.tag', verbose_name='tags'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='tag',
            trigger=pgtrigger.compiler.Trigger(name='log_insert', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'tag', array_agg(id) FROM (SELECT DISTINCT id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='0911fda1913f74b21e8c851e99c4342f3ef8e63a', level='STATEMENT', operation='INSERT', pgid='pgtrigger_log_insert_c6f90', referencing='REFERENCING NEW TABLE AS new_rows ', table='events_tag', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='tag',
            trigger=pgtrigger.compiler.Trigger(name='log_update', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'tag', array_agg(id) FROM (SELECT id FROM old_rows UNION SELECT id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='5703a1904a3d3800120c2abc33ce38b92769e2c3', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_log_update_c5238', referencing='REFERENCING OLD TABLE AS old_rows  NEW TABLE AS new_rows ', table='events_tag', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='tag',
            trigger=pgtrigger.compiler.Trigger(name='log_delete', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'tag', array_agg(id) FROM (SELECT DISTINCT id FROM old_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='93f1e40a80fff8ba48dcdf387e0679072ae16596', level='STATEMENT', operation='DELETE', pgid='pgtrigger_log_delete_bd3d8', referencing='REFERENCING OLD TABLE AS old_rows ', table='events_tag', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='tag',
            trigger=pgtrigger.compiler.Trigger(name='log_truncate', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'tag', array_agg(id) FROM (SELECT DISTINCT id FROM events_tag) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='3d678639f692245eb042354f8489c80b72006e0b', level='STATEMENT', operation='TRUNCATE', pgid='pgtrigger_log_truncate_0613d', table='events_tag', when='BEFORE')),
        ),
        migrations.AddField(
            model_name='uploadpart',
            name='job',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parts', to='events.importjob'),
        ),
        migrations.AddConstraint(
            model_name='venue',
            constraint=models.CheckConstraint(condition=models.Q(('country', ''), ('country__regex', '^[A-Z]{2}$'), _connector='OR'), name='venue_country_is_a_code', violation_error_message='The country must be a two-letter code such as GB.'),
        ),
        migrations.AddConstraint(
            model_name='venue',
            constraint=models.CheckConstraint(condition=models.Q(('name__regex', '\\S')), name='venue_has_a_name'),
        ),
        migrations.AddConstraint(
            model_name='venue',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('latitude', None), ('longitude', None)), models.Q(('latitude__isnull', False), ('longitude__isnull', False), ('latitude__range', (-90, 90)), ('longitude__range', (-180, 180))), _connector='OR'), name='venue_is_on_earth', violation_error_message='Give a latitude from -90 to 90 and a longitude from -180 to 180, or neither.'),
        ),
        migrations.AddField(
            model_name='occurrence',
            name='venue',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='occurrences', to='events.venue', verbose_name='other venue'),
        ),
        migrations.AddField(
            model_name='event',
            name='venue',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='events', to='events.venue', verbose_name='venue'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='venue',
            trigger=pgtrigger.compiler.Trigger(name='log_insert', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'venue', array_agg(id) FROM (SELECT DISTINCT id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='bc206f84e709641b0e81cff210efa78f154a0a44', level='STATEMENT', operation='INSERT', pgid='pgtrigger_log_insert_147db', referencing='REFERENCING NEW TABLE AS new_rows ', table='events_venue', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='venue',
            trigger=pgtrigger.compiler.Trigger(name='log_update', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'venue', array_agg(id) FROM (SELECT id FROM old_rows UNION SELECT id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='35a4177af114b6a7f877812fbed924fce172f6d2', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_log_update_d23e3', referencing='REFERENCING OLD TABLE AS old_rows  NEW TABLE AS new_rows ', table='events_venue', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='venue',
            trigger=pgtrigger.compiler.Trigger(name='log_delete', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'venue', array_agg(id) FROM (SELECT DISTINCT id FROM old_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='83abdaea6e7a47e0f271f4c791178f341c588409', level='STATEMENT', operation='DELETE', pgid='pgtrigger_log_delete_a33af', referencing='REFERENCING OLD TABLE AS old_rows ', table='events_venue', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='venue',
            trigger=pgtrigger.compiler.Trigger(name='log_truncate', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'venue', array_agg(id) FROM (SELECT DISTINCT id FROM events_venue) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='de543135285a8b7e1ca947570ec348bd33f478ae', level='STATEMENT', operation='TRUNCATE', pgid='pgtrigger_log_truncate_f953d', table='events_venue', when='BEFORE')),
        ),
        migrations.AddConstraint(
            model_name='organiser',
            constraint=models.CheckConstraint(condition=models.Q(('name__regex', '\\S')), name='organiser_has_a_name'),
        ),
        migrations.AddConstraint(
            model_name='organiser',
            constraint=models.CheckConstraint(condition=models.Q(('url', ''), ('url__istartswith', 'https://'), ('url__istartswith', 'http://'), _connector='OR'), name='organiser_url_is_a_web_link'),
        ),
        migrations.AddConstraint(
            model_name='organiser',
            constraint=models.UniqueConstraint(django.db.models.functions.text.Lower('name'), name='organiser_name_is_unique', violation_error_message='There is already an organiser of that name.'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='organiser',
            trigger=pgtrigger.compiler.Trigger(name='log_insert', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'organiser', array_agg(id) FROM (SELECT DISTINCT id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='f67f8921d3479e07e8739ddd071c9a976adadd62', level='STATEMENT', operation='INSERT', pgid='pgtrigger_log_insert_2ae35', referencing='REFERENCING NEW TABLE AS new_rows ', table='events_organiser', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='organiser',
            trigger=pgtrigger.compiler.Trigger(name='log_update', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'organiser', array_agg(id) FROM (SELECT id FROM old_rows UNION SELECT id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='e825afc2947af1612dca1d7cb962b2521790343e', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_log_update_984dc', referencing='REFERENCING OLD TABLE AS old_rows  NEW TABLE AS new_rows ', table='events_organiser', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='organiser',
            trigger=pgtrigger.compiler.Trigger(name='log_delete', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'organiser', array_agg(id) FROM (SELECT DISTINCT id FROM old_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='8e85c09170e1a006ef3cf4a59b1da7ea33ff10e6', level='STATEMENT', operation='DELETE', pgid='pgtrigger_log_delete_20845', referencing='REFERENCING OLD TABLE AS old_rows ', table='events_organiser', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='organiser',
            trigger=pgtrigger.compiler.Trigger(name='log_truncate', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'organiser', array_agg(id) FROM (SELECT DISTINCT id FROM events_organiser) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='7d065bf79d7badc7ee7ff623beb023c5e8009c83', level='STATEMENT', operation='TRUNCATE', pgid='pgtrigger_log_truncate_654a8', table='events_organiser', when='BEFORE')),
        ),
        migrations.AddConstraint(
            model_name='picture',
            constraint=models.CheckConstraint(condition=models.Q(('file', ''), ('remote_url', ''), _connector='XOR'), name='picture_has_one_source', violation_error_message='Give either a file or an address.'),
        ),
        migrations.AddConstraint(
            model_name='picture',
            constraint=models.CheckConstraint(condition=models.Q(('remote_url', ''), ('remote_url__istartswith', 'https://'), ('remote_url__istartswith', 'http://'), _connector='OR'), name='picture_url_is_a_web_link'),
        ),
        migrations.AddConstraint(
            model_name='recurrence',
            constraint=models.CheckConstraint(condition=models.Q(('start_date__range', (datetime.date(1000, 1, 1), datetime.date(2999, 12, 31))), ('end_date__lte', datetime.date(2999, 12, 31))), name='recurrence_year_is_plausible', violation_error_message='The year must be from 1000 to 2999.'),
        ),
        migrations.AddConstraint(
            model_name='recurrence',
            constraint=models.CheckConstraint(condition=models.Q(('start_time__lte', datetime.time(23, 59, 59, 999999)), ('end_time__lte', datetime.time(23, 59, 59, 999999))), name='recurrence_times_are_before_24'),
        ),
        migrations.AddConstraint(
            model_name='recurrence',
            constraint=models.CheckConstraint(condition=models.Q(('end_time', None), models.Q(('end_date__isnull', False), ('start_time__isnull', False)), _connector='OR'), name='recurrence_end_time_is_anchored', violation_error_message='An end time needs a start time and an end date.'),
        ),
        migrations.AddConstraint(
            model_name='recurrence',
            constraint=models.CheckConstraint(condition=models.Q(('end_date__gt', models.F('start_date')), models.Q(('end_date', models.F('start_date')), models.Q(('end_time__gte', models.F('start_time')), ('end_fold', True), _connector='OR')), _connector='OR'), name='recurrence_ends_after_it_starts', violation_error_message='The end cannot be before the start.'),
        ),
        migrations.AddIndex(
            model_name='origin',
            index=models.Index(condition=models.Q(('key__isnull', False)), fields=['key'], name='origin_key'),
        ),
        migrations.CreateModel(
            name='EventTag',
            fields=[
            ],
            options={
                'proxy': True,
                'default_permissions': (),
                'indexes': [],
                'constraints': [],
            },
            bases=('events.event_tags',),
        ),
        migrations.AddIndex(
            model_name='occurrence',
            index=models.Index(fields=['start_date'], name='occurrence_start_date'),
        ),
        migrations.AddConstraint(
            model_name='occurrence',
            constraint=models.CheckConstraint(condition=models.Q(('start_date__range', (datetime.date(1000, 1, 1), datetime.date(2999, 12, 31))), ('end_date__lte', datetime.date(2999, 12, 31))), name='occurrence_year_is_plausible', violation_error_message='The year must be from 1000 to 2999.'),
        ),
        migrations.AddConstraint(
            model_name='occurrence',
            constraint=models.CheckConstraint(condition=models.Q(('start_time__lte', datetime.time(23, 59, 59, 999999)), ('end_time__lte', datetime.time(23, 59, 59, 999999))), name='occurrence_times_are_before_24'),
        ),
        migrations.AddConstraint(
            model_name='occurrence',
            constraint=models.CheckConstraint(condition=models.Q(('end_time', None), models.Q(('end_date__isnull', False), ('start_time__isnull', False)), _connector='OR'), name='occurrence_end_time_is_anchored', violation_error_message='An end time needs a start time and an end date.'),
        ),
        migrations.AddConstraint(
            model_name='occurrence',
            constraint=models.CheckConstraint(condition=models.Q(('end_date__gt', models.F('start_date')), models.Q(('end_date', models.F('start_date')), models.Q(('end_time__gte', models.F('start_time')), ('end_fold', True), _connector='OR')), _connector='OR'), name='occurrence_ends_after_it_starts', violation_error_message='The end cannot be before the start.'),
        ),
        migrations.AddConstraint(
            model_name='occurrence',
            constraint=models.CheckConstraint(condition=models.Q(('status__in', ['scheduled', 'postponed', 'cancelled'])), name='occurrence_status_is_known'),
        ),
        migrations.AddConstraint(
            model_name='occurrence',
            constraint=models.UniqueConstraint(fields=('event', 'original_date', 'original_time'), name='occurrence_original_start_is_unique'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='occurrence',
            trigger=pgtrigger.compiler.Trigger(name='log_insert', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='9cd72a1206f5bb2b59bc297c36c8c914403b93a4', level='STATEMENT', operation='INSERT', pgid='pgtrigger_log_insert_b6b06', referencing='REFERENCING NEW TABLE AS new_rows ', table='events_occurrence', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='occurrence',
            trigger=pgtrigger.compiler.Trigger(name='log_update', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT event_id FROM old_rows UNION SELECT event_id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='593d905c7d62946667bca3ee645fb90542d1e301', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_log_update_11461', referencing='REFERENCING OLD TABLE AS old_rows  NEW TABLE AS new_rows ', table='events_occurrence', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='occurrence',
            trigger=pgtrigger.compiler.Trigger(name='log_delete', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM old_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='0a16d110d7362145228eb52a2f197ca3a54412c4', level='STATEMENT', operation='DELETE', pgid='pgtrigger_log_delete_35a4e', referencing='REFERENCING OLD TABLE AS old_rows ', table='events_occurrence', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='occurrence',
            trigger=pgtrigger.compiler.Trigger(name='log_truncate', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM events_occurrence) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='0bef496016086501a8b077a498d362a26c360afe', level='STATEMENT', operation='TRUNCATE', pgid='pgtrigger_log_truncate_57ddc', table='events_occurrence', when='BEFORE')),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('country', ''), ('country__regex', '^[A-Z]{2}$'), _connector='OR'), name='event_country_is_a_code', violation_error_message='The country must be a two-letter code such as GB.'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('title__regex', '\\S')), name='event_has_a_title'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('time_zone', ''), _negated=True), name='event_has_a_time_zone'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('status__in', ['scheduled', 'postponed', 'cancelled'])), name='event_status_is_known'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('attendance__in', ['in_person', 'online', 'both'])), name='event_attendance_is_known'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('price__in', ['unknown', 'free', 'paid'])), name='event_price_is_known'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('url', ''), ('url__istartswith', 'https://'), ('url__istartswith', 'http://'), _connector='OR'), models.Q(('booking_url', ''), ('booking_url__istartswith', 'https://'), ('booking_url__istartswith', 'http://'), _connector='OR')), name='event_links_are_web_links'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('price_min__gte', 0), ('price_max__gte', 0), ('price_max__gte', models.F('price_min'))), name='event_prices_are_in_order', violation_error_message='Prices cannot be negative, and the highest cannot be below the lowest.'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('price', 'paid'), models.Q(('price_max', None), ('price_min', None)), _connector='OR'), name='event_amounts_need_a_paid_price', violation_error_message='Only a paid event can have amounts.'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('currency', ''), ('currency__regex', '^[A-Z]{3}$'), _connector='OR'), name='event_currency_is_a_code', violation_error_message='The currency must be a three-letter code such as EUR.'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.CheckConstraint(condition=models.Q(('age_max__gte', models.F('age_min'))), name='event_ages_are_in_order', violation_error_message='The oldest age cannot be below the youngest.'),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='event',
            trigger=pgtrigger.compiler.Trigger(name='log_insert', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT id FROM new_rows WHERE published) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='e24b0b43120df4e334beafe99bbf406398f7d476', level='STATEMENT', operation='INSERT', pgid='pgtrigger_log_insert_68e91', referencing='REFERENCING NEW TABLE AS new_rows ', table='events_event', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='event',
            trigger=pgtrigger.compiler.Trigger(name='log_update', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT id FROM new_rows WHERE published) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n    \n        INSERT INTO events_change (kind, ids)\n        SELECT 'withdrawal', array_agg(id) FROM (SELECT id FROM old_rows WHERE published EXCEPT SELECT id FROM new_rows WHERE published) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='11a99153258cdb2bb1af0ed1b12bc8678716db3f', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_log_update_5aa72', referencing='REFERENCING OLD TABLE AS old_rows  NEW TABLE AS new_rows ', table='events_event', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='event',
            trigger=pgtrigger.compiler.Trigger(name='log_delete', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'withdrawal', array_agg(id) FROM (SELECT id FROM old_rows WHERE published) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='7ad1786103269266f97a4ac770b1006d2971af80', level='STATEMENT', operation='DELETE', pgid='pgtrigger_log_delete_639fe', referencing='REFERENCING OLD TABLE AS old_rows ', table='events_event', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='event',
            trigger=pgtrigger.compiler.Trigger(name='log_truncate', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'withdrawal', array_agg(id) FROM (SELECT id FROM events_event WHERE published) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='e3c315f79524945835c0b7367667659a65134ed8', level='STATEMENT', operation='TRUNCATE', pgid='pgtrigger_log_truncate_4fdcf', table='events_event', when='BEFORE')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='eventtag',
            trigger=pgtrigger.compiler.Trigger(name='log_insert', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='da171c745d39d43d661fd722dd31643f0a632c24', level='STATEMENT', operation='INSERT', pgid='pgtrigger_log_insert_71648', referencing='REFERENCING NEW TABLE AS new_rows ', table='events_event_tags', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='eventtag',
            trigger=pgtrigger.compiler.Trigger(name='log_update', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT event_id FROM old_rows UNION SELECT event_id FROM new_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='1c4fe7578dccd1fd4b142aa2dd4933d65a1129a4', level='STATEMENT', operation='UPDATE', pgid='pgtrigger_log_update_c7524', referencing='REFERENCING OLD TABLE AS old_rows  NEW TABLE AS new_rows ', table='events_event_tags', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='eventtag',
            trigger=pgtrigger.compiler.Trigger(name='log_delete', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM old_rows) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='3d4a04086e5cb745411957f0ff6608b921fdc7cb', level='STATEMENT', operation='DELETE', pgid='pgtrigger_log_delete_f42af', referencing='REFERENCING OLD TABLE AS old_rows ', table='events_event_tags', when='AFTER')),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name='eventtag',
            trigger=pgtrigger.compiler.Trigger(name='log_truncate', sql=pgtrigger.compiler.UpsertTriggerSql(func="\n        INSERT INTO events_change (kind, ids)\n        SELECT 'event', array_agg(id) FROM (SELECT DISTINCT event_id FROM events_event_tags) AS touched (id) HAVING count(*) > 0;\n        IF FOUND THEN NOTIFY events_changed; END IF;\n     RETURN NULL;", hash='000e15269edcd60a16cdc64216f0879c6fe5eccd', level='STATEMENT', operation='TRUNCATE', pgid='pgtrigger_log_truncate_698de', table='events_event_tags', when='BEFORE')),
        ),
    ]
