import django.db.models.deletion
import django.utils.timezone
import events.models.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('events', '0001_initial'),
    ]

    operations = [
        migrations.AlterModelOptions(
            name='source',
            options={'default_permissions': ('view', 'change'), 'verbose_name': 'source'},
        ),
        migrations.AddField(
            model_name='origin',
            name='clashes',
            field=models.TextField(blank=True, db_default='', default='', help_text='The parts whose values were not taken, between spaces.'),
        ),
        migrations.AddField(
            model_name='origin',
            name='has_left',
            field=models.BooleanField(db_default=False, default=False, help_text="The source's latest version lacks it."),
        ),
        migrations.AddField(
            model_name='origin',
            name='is_guest',
            field=models.BooleanField(db_default=False, default=False, help_text='The event was here first, so the source only lists it.'),
        ),
        migrations.AddField(
            model_name='source',
            name='organiser',
            field=models.ForeignKey(blank=True, help_text='Its coordinators may import new versions.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='events.organiser', verbose_name='organiser'),
        ),
        migrations.AddField(
            model_name='source',
            name='time_zone',
            field=models.CharField(blank=True, db_default='', default='', help_text="For rows whose place and organiser do not settle the zone. It starts as the site's.", max_length=64, validators=[events.models.fields.validate_time_zone], verbose_name='default time zone'),
        ),
        migrations.AddField(
            model_name='subscription',
            name='cut_short_at',
            field=models.DateTimeField(editable=False, help_text='Since when downloads have lacked it.', null=True),
        ),
        migrations.AddField(
            model_name='subscription',
            name='ending',
            field=models.BinaryField(db_default=b'', default=b'', help_text='The last line of the last whole download.'),
        ),
        migrations.AlterField(
            model_name='importjob',
            name='state',
            field=models.CharField(choices=[('checking', 'Being checked'), ('asking', 'Waiting for an answer'), ('checked', 'Checked, not yet imported'), ('importing', 'Being imported'), ('imported', 'Imported'), ('refused', 'Refused'), ('undone', 'Undone')], default='checking', max_length=10, verbose_name='state'),
        ),
        migrations.AlterField(
            model_name='origin',
            name='source',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='events.source'),
        ),
        migrations.AlterField(
            model_name='source',
            name='kind',
            field=models.CharField(choices=[('table', 'Spreadsheet or JSON'), ('calendar', 'Calendar file'), ('json-ld', 'JSON-LD'), ('feed', 'Subscription'), ('api', 'Program')], max_length=10, verbose_name='kind'),
        ),
        migrations.AlterField(
            model_name='source',
            name='name',
            field=models.CharField(max_length=300, verbose_name='name'),
        ),
        migrations.AlterField(
            model_name='subscription',
            name='organiser',
            field=models.ForeignKey(blank=True, help_text="All its events are then this organiser's, whoever their entries name.", null=True, on_delete=django.db.models.deletion.PROTECT, related_name='subscriptions', to='events.organiser', verbose_name='organiser'),
        ),
        migrations.CreateModel(
            name='ImportRun',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=300)),
                ('finished_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('summary', models.TextField()),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='events.source')),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.CreateModel(
            name='JournalPage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('data', models.BinaryField(help_text='Compressed JSON.')),
                ('run', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pages', to='events.importrun')),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]
