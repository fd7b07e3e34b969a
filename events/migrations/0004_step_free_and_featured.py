from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('events', '0003_adopt_released_sources'),
    ]

    operations = [
        migrations.AddField(
            model_name='event',
            name='featured',
            field=models.BooleanField(db_default=False, default=False, help_text='It leads the public list.', verbose_name='featured'),
        ),
        migrations.AddField(
            model_name='event',
            name='step_free',
            field=models.BooleanField(blank=True, help_text='Leave it unknown to go by the venue.', null=True, verbose_name='step-free'),
        ),
        migrations.AddField(
            model_name='venue',
            name='step_free',
            field=models.BooleanField(blank=True, help_text='Whether a wheelchair can get in and around.', null=True, verbose_name='step-free'),
        ),
        migrations.AlterField(
            model_name='venue',
            name='aliases',
            field=models.JSONField(db_default=[], default=list, editable=False, help_text='Each other name with its city: those that staff give, former ones, and those merged in.'),
        ),
    ]
