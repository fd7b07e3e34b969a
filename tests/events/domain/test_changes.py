import pytest

from events.models import Event, Tag
from tests.events.admin.forms import act, add, change, page_of, save
from tests.support.factories import make_event


def changed_by(doing):
    before = dict(Event.objects.values_list("title", "updated_at"))
    doing()
    return {title for title, updated in Event.objects.values_list("title", "updated_at") if updated != before[title]}


@pytest.fixture
def events(db):
    return [make_event("Tagged", tags=["Jazz"]), make_event("Plain")]


@pytest.mark.parametrize(("answer", "changed"), [({"add": "JAZZ"}, {"Plain"}), ({"remove": "jazz"}, {"Tagged"})])
def test_tagging_many_changes_those_that_gain_or_lose_a_tag(admin_client, events, answer, changed):
    assert changed_by(lambda: act(admin_client, "tag", events, confirmed=1, **answer)) == changed


def test_renaming_or_deleting_a_tag_changes_its_events(admin_client, events):
    page = page_of(Tag.objects.get())
    assert changed_by(lambda: save(admin_client, page, aliases="swing")) == set()
    assert changed_by(lambda: save(admin_client, page, name="Bebop")) == {"Tagged"}
    assert changed_by(lambda: save(admin_client, page.replace("change", "delete"))) == {"Tagged"}


def test_saving_a_form_is_a_change_only_if_something_in_it_is(admin_client):
    event = add(admin_client, repeat="WEEKLY", count=3)
    assert changed_by(lambda: change(admin_client, event)) == set()
    assert changed_by(lambda: change(admin_client, event, occurrences__1__status="cancelled")) == {"Choir"}
