from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from events import places


class PlaceForm(forms.ModelForm[Any]):
    """Takes a country by any usual name, or works it out from the city."""

    country = forms.CharField(
        label=_("Country"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": _("Follows from the city")}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.country:
            self.initial["country"] = places.country_name(self.instance.country)

    def clean_country(self) -> str:
        city, region = self.cleaned_data.get("city", ""), self.cleaned_data.get("region", "")
        if {"city", "region", "country"}.isdisjoint(self.changed_data):
            return str(self.instance.country)
        if not (name := self.cleaned_data["country"]):
            return places.locate(city, region).country
        if "country" not in self.changed_data:
            return self._country_after_move(city, region)
        named = places.locate(country=name)
        if not named.country:
            raise forms.ValidationError(_("No country is known as %(name)s."), params={"name": name})
        if named.region and not region:  # Such as Scotland.
            self.cleaned_data["region"] = named.region.name
        return named.country

    def _country_after_move(self, city: str, region: str) -> str:
        """Changing London to Berlin should not leave the place in the United Kingdom."""
        country: str = self.instance.country
        if not self.instance.city or places.find_cities(city, country):
            return country
        return places.locate(city, region).country or country
