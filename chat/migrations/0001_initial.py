import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Conversation',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ('token_hash', models.CharField(editable=False, max_length=64, unique=True)),
                ('agent', models.CharField(max_length=64, verbose_name='agent')),
                ('state', models.JSONField(default=dict, help_text='What a flow keeps between turns.')),
                ('started_at', models.DateTimeField(default=django.utils.timezone.now, verbose_name='started')),
                ('active_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name='last active')),
            ],
            options={
                'verbose_name': 'conversation',
            },
        ),
        migrations.CreateModel(
            name='DailyUsage',
            fields=[
                ('day', models.DateField(primary_key=True, serialize=False)),
                ('tokens', models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Turn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(verbose_name='number')),
                ('started_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now, verbose_name='asked')),
                ('question', models.TextField(blank=True, verbose_name='question')),
                ('reply', models.TextField(blank=True, verbose_name='reply')),
                ('messages', models.JSONField(default=list, help_text='The turn as a model sees it, with its tool calls.')),
                ('frames', models.JSONField(default=list, help_text="What the page showed beside the reply's text.")),
                ('reason', models.CharField(blank=True, choices=[('', 'Under way'), ('complete', 'Complete'), ('stopped', 'Stopped'), ('error', 'Failed')], max_length=10, verbose_name='outcome')),
                ('feedback', models.SmallIntegerField(blank=True, choices=[(1, 'Helpful'), (-1, 'Not helpful')], null=True, verbose_name='feedback')),
                ('allow_feedback', models.BooleanField(default=True)),
                ('search', models.JSONField(blank=True, null=True, verbose_name='first search')),
                ('found', models.PositiveIntegerField(blank=True, null=True, verbose_name='matches before widening')),
                ('model', models.CharField(blank=True, help_text='Empty if no model answered.', max_length=200, verbose_name='model')),
                ('failure', models.TextField(blank=True, help_text='Never shown to visitors.', verbose_name='cause of failure')),
                ('prompt_tokens', models.PositiveIntegerField(default=0, verbose_name='tokens read')),
                ('completion_tokens', models.PositiveIntegerField(default=0, verbose_name='tokens written')),
                ('first_word_ms', models.PositiveIntegerField(blank=True, null=True, verbose_name='time to first word (ms)')),
                ('duration_ms', models.PositiveIntegerField(blank=True, null=True, verbose_name='duration (ms)')),
                ('conversation', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='turns', to='chat.conversation')),
            ],
            options={
                'verbose_name': 'turn',
            },
        ),
        migrations.CreateModel(
            name='Insights',
            fields=[
            ],
            options={
                'verbose_name': 'what visitors want',
                'verbose_name_plural': 'what visitors want',
                'proxy': True,
                'default_permissions': (),
                'indexes': [],
                'constraints': [],
            },
            bases=('chat.turn',),
        ),
        migrations.AddConstraint(
            model_name='turn',
            constraint=models.UniqueConstraint(fields=('conversation', 'number'), name='turn_number_is_unique'),
        ),
    ]
