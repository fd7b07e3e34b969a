"""Admin forms that neither overwrite, repeat nor lose what staff do."""

from eventsite.change_forms.model_admin import CarefulAdmin

__all__ = ["CarefulAdmin"]
