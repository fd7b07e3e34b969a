"""A few invented events, most in English and two in German."""

from tests.support.factories import make_event

EVENTS = {
    "Truffle Making": "Temper chocolate with our pastry chef and take home a box of your own.",
    "Puppet Theatre": "A gentle show with songs for children aged three to seven and their parents.",
    "Blue Note Quartet": "An evening of jazz standards with saxophone, piano, bass and drums.",
    "Swing Orchestra": "Big band jazz from the thirties, with a singer and a horn section.",
    "Ridge Ramble": "A guided hike over the hills and through the woods. Bring your boots.",
    "Wheel Throwing": "Learn to centre clay and make your first bowl in our pottery studio.",
    "Self Assessment Clinic": "An accountant explains the tax return, with time for your questions.",
    "Zorblax": "The new show from Quilliam Ostrander, with surprises.",
    "Weinprobe im Gewölbekeller": "Wir verkosten sechs Rieslinge von der Mosel, dazu gibt es Käse.",
    "Blick ins All": "Am Fernrohr der Volkssternwarte beobachten wir Planeten, Sterne und Galaxien.",
}


def make_events():
    """On the first days of March 2030, one a day."""
    return {
        title: make_event(title, description=description, start=f"2030-03-{day:02} 19:00")
        for day, (title, description) in enumerate(EVENTS.items(), 1)
    }
