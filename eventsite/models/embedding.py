from django.db import models
from django.db.models.functions import Now


class Embedding(models.Model):
    """A text's vector, under a hash of the model and the text, so that rebuilds, restores and other hosts reuse it."""

    pk = models.CompositePrimaryKey("kind", "key")
    kind = models.CharField(max_length=20)
    key = models.BinaryField()
    vector = models.BinaryField()
    made_at = models.DateTimeField(db_default=Now())

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.kind} {self.key.hex()}"
