from hypothesis import given
from hypothesis import strategies as st

from events.pages.theme import BLACK, DARK_BACKGROUND, LIGHT_BACKGROUND, WHITE, contrast, palette


def test_contrast_is_as_wcag_gives_it():
    assert [round(contrast(colour, WHITE), 2) for colour in (BLACK, (118, 118, 118))] == [21, 4.54]


@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_text_is_readable_in_any_colour(brand):
    shades = palette(brand)

    assert contrast(shades["on-brand"], brand) >= 4.5
    assert contrast(shades["accent-on-light"], LIGHT_BACKGROUND) >= 4.5
    assert contrast(shades["accent-on-dark"], DARK_BACKGROUND) >= 4.5
