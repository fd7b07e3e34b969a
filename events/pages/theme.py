"""The site's colour as a style sheet, with shades of it that stay readable whatever the admin picks."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from eventsite.models import SiteSettings

Colour = tuple[int, ...]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
# The least favourable backgrounds that site.css puts text on.
LIGHT_BACKGROUND, DARK_BACKGROUND = (228, 228, 228), (60, 60, 66)
READABLE_CONTRAST = 4.5


@require_safe
@cache_control(max_age=60 * 60)  # The admin puts the colour in the address, so a change shows at once.
def theme(request: HttpRequest) -> HttpResponse:
    return HttpResponse(style_sheet(SiteSettings.load().colour), content_type="text/css")


def style_sheet(colour: str) -> str:
    brand = tuple(bytes.fromhex(colour.removeprefix("#")))
    lines = "".join(f"  --{name}: #{bytes(shade).hex()};\n" for name, shade in palette(brand).items())
    return f":root {{\n{lines}}}\n"


def palette(brand: Colour) -> dict[str, Colour]:
    return {
        "brand": brand,
        "on-brand": WHITE if contrast(brand, WHITE) >= READABLE_CONTRAST else BLACK,
        "accent-on-light": _readable(brand, LIGHT_BACKGROUND, towards=BLACK),
        "accent-on-dark": _readable(brand, DARK_BACKGROUND, towards=WHITE),
    }


def contrast(a: Colour, b: Colour) -> float:
    """The ratio that WCAG 2 defines."""
    darker, lighter = sorted([_luminance(a), _luminance(b)])
    return (lighter + 0.05) / (darker + 0.05)


def _readable(colour: Colour, background: Colour, towards: Colour) -> Colour:
    shades = (tuple(a + (b - a) * step // 20 for a, b in zip(colour, towards, strict=True)) for step in range(21))
    return next(shade for shade in shades if contrast(shade, background) >= READABLE_CONTRAST)


def _luminance(colour: Colour) -> float:
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])
