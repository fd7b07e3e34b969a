import pytest

from chat.models.answers import Answer

ANSWERS = {
    "Is there a cloakroom?": "Yes, in the foyer. Coats and bags cost £1 each, and we take cards only.",
    "Can I bring my dog?": "Assistance dogs are welcome everywhere. Other pets must stay at home.",
    "How do I report lost property?": "Ask at the box office. We keep whatever is found for a month.",
    "Can I rent the rehearsal studio?": "Yes, by the hour. Write to studio@example.org.",
    "Can I rent the main hall?": "Yes, by the day. Write to hall@example.org.",
}


@pytest.fixture
def answers(transactional_db):
    """Committed, because another thread encodes them."""
    return {question: Answer.objects.create(question=question, text=text) for question, text in ANSWERS.items()}
