from datetime import timedelta

from django.utils import timezone

from eventsite.lib.jobs import periodic
from eventsite.mail.delivery import send_due
from eventsite.models import KeptUpload, Receipt


@periodic(seconds=60 * 60)
def forget_old_requests() -> None:
    KeptUpload.objects.filter(created__lt=timezone.now() - timedelta(days=1)).delete()
    Receipt.objects.filter(created__lt=timezone.now() - timedelta(days=7)).delete()


@periodic(seconds=2)
def send_mail() -> None:
    send_due()
