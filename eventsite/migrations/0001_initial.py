import django.contrib.postgres.fields
import django.core.validators
import eventsite.models.site
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='ApiKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='Who or what uses the key.', max_length=100, verbose_name='name')),
                ('hash', models.CharField(editable=False, max_length=64, unique=True)),
                ('ending', models.CharField(editable=False, max_length=4, verbose_name='ends with')),
                ('agents', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=100), blank=True, default=list, help_text='Names, separated by commas. Leave it empty for every public agent.', size=None, verbose_name='agents')),
                ('can_rpc', models.BooleanField(default=False, help_text="Lets a flow's worker connect with this key.", verbose_name='may run flows')),
                ('requests_per_minute', models.PositiveIntegerField(default=600, validators=[django.core.validators.MinValueValidator(1)], verbose_name='requests per minute')),
                ('revoked', models.BooleanField(default=False, verbose_name='revoked')),
                ('created', models.DateTimeField(auto_now_add=True, verbose_name='created')),
            ],
            options={
                'verbose_name': 'API key',
                'verbose_name_plural': 'API keys',
            },
        ),
        migrations.CreateModel(
            name='SiteSettings',
            fields=[
                ('id', models.SmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(default='Event Chat', max_length=80, verbose_name='name')),
                ('logo', models.ImageField(blank=True, upload_to='branding/', verbose_name='logo')),
                ('colour', models.CharField(default='#4f46e5', max_length=7, validators=[django.core.validators.RegexValidator('^#[0-9a-fA-F]{6}\\Z', 'Give a colour such as #4f46e5.')], verbose_name='colour')),
                ('greeting', models.CharField(blank=True, help_text='The first thing that the chat page says.', max_length=300, verbose_name='greeting')),
                ('event_url_template', models.CharField(blank=True, help_text="Where an event without a link of its own leads, such as https://example.org/events/{id}. You can use {id}, {uid}, {slug} and {source_id}. Leave it empty to use this site's event pages.", max_length=500, validators=[eventsite.models.site.validate_url_template], verbose_name='event URL template')),
                ('embedding_sites', models.TextField(blank=True, help_text='One address a line, such as https://example.org.', validators=[django.core.validators.RegexValidator('\\A\\s*(https?://[A-Za-z0-9.-]+(:\\d{1,5})?/?(\\s+|\\Z))*\\Z', 'Give one address a line, with no path, such as https://example.org.')], verbose_name='sites that may embed the chat')),
            ],
            options={
                'verbose_name': 'site settings',
                'verbose_name_plural': 'site settings',
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='site_settings_one_row')],
            },
        ),
    ]
