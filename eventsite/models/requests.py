"""What the site remembers for some days, to tell a request that comes again from a new one."""

import hashlib
import uuid

from django.conf import settings
from django.db import connection, models
from django.db.models.functions import Now


class Receipt(models.Model):
    """A request that has been carried out."""

    key = models.CharField(primary_key=True, max_length=64)
    result = models.JSONField(null=True)
    created = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key

    @classmethod
    def claim(cls, *identity: object) -> "Receipt":
        """The request's receipt, without a result if it is new. Its twin waits here until this transaction ends."""
        digest = hashlib.sha256(ascii(identity).encode()).digest()
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int.from_bytes(digest[:8], signed=True)])
        return cls.objects.filter(key=digest.hex()).first() or cls(key=digest.hex())


class KeptUpload(models.Model):
    """A file that came with a form which had an error elsewhere. Browsers do not send it again."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", null=True)
    name = models.TextField()
    data = models.BinaryField()
    created = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
