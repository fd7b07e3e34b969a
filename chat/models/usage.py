from django.db import models


class DailyUsage(models.Model):
    """Tokens spent on one day. It is kept apart from turns, which visitors can delete."""

    day = models.DateField(primary_key=True)
    tokens = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.day}: {self.tokens}"
