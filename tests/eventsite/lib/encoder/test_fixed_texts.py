import numpy as np
import pytest

from eventsite.lib import encoder
from eventsite.lib.encoder import client, currency


@pytest.fixture
def encoded(meaning, own_cache, monkeypatch):
    """The texts that reached the model."""
    seen, encode = [], client.encode
    monkeypatch.setattr(currency, "_checks", [])
    monkeypatch.setattr(client, "encode", lambda texts: seen.extend(texts) or encode(texts))
    return seen


def vectors_of(*texts):
    return encoder.FixedTexts("examples", lambda: texts).vectors()


def test_a_text_is_encoded_once_however_the_list_changes(encoded):
    vectors_of("jazz", "chess")
    vectors_of("jazz", "chess")

    vectors = vectors_of("chess", "poetry", "chess")

    assert encoded == ["jazz", "chess", "poetry"]
    assert np.allclose(vectors, encoder.encode(["chess", "poetry", "chess"]), atol=0.01)


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-999] + bytes(999)])
def test_a_damaged_file_is_made_again(encoded, own_cache, damage):
    right = vectors_of("jazz", "chess").copy()
    [file] = own_cache.glob("*/*.npy")
    file.write_bytes(damage(file.read_bytes()))

    assert np.allclose(vectors_of("jazz", "chess"), right)


def test_a_cache_folder_that_cannot_be_written_is_done_without(encoded, own_cache):
    own_cache.touch()

    assert vectors_of("jazz").shape == (1, 384)
