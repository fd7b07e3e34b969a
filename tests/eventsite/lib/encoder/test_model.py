import numpy as np
import pytest

from eventsite.lib import encoder


def test_texts_of_one_meaning_lie_close_in_any_language(meaning):
    english, *others, unrelated = encoder.encode(
        ["a concert for children", "ein Konzert für Kinder", "un concierto para niños", "儿童音乐会", "tax law"]
    )

    assert min(others @ english) > 0.85
    assert unrelated @ english < 0.3


def test_a_vector_does_not_depend_on_the_texts_beside_it(meaning):
    texts = ["jazz", "An evening of standards with saxophone and piano. " * 30, "A walk in the woods"]

    together = encoder.encode(texts)

    assert all(encoder.encode([text])[0] @ vector > 0.999 for text, vector in zip(texts, together, strict=True))


async def test_any_text_gets_a_vector_of_length_one(meaning):
    vectors = await encoder.aencode(["", " ", "\0", "\ud800", "🎸", "a" * 1_000_000])

    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_a_model_that_is_off_is_current_and_encodes_nothing():
    assert (encoder.is_ready(), encoder.is_current()) == (False, True)
    with pytest.raises(encoder.Unavailable):
        encoder.encode(["jazz"])
