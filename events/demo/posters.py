"""Flat, poster-like pictures for the demo events. The same seed always gives the same picture."""

import io
import math
from collections.abc import Callable
from itertools import combinations, pairwise, product
from random import Random

from PIL import Image, ImageDraw

# Drawn at twice the final size, because Pillow does not smooth the edges of shapes.
WIDTH, HEIGHT = 1600, 900
# Each runs from light to dark.
PALETTES = [
    ("#fff1d6", "#ffc583", "#f58b6b", "#b5537a", "#583a75", "#25204a"),
    ("#f1faee", "#b5e2d3", "#62b6b7", "#2f8299", "#1f5373", "#132c47"),
    ("#fdf6dc", "#e9d985", "#9fbf6b", "#4f9266", "#2a6157", "#173a3c"),
    ("#ffeef0", "#ffc2cf", "#e990c0", "#9a6fd0", "#5749a8", "#27245c"),
    ("#fff4e0", "#f7cf74", "#ee964b", "#d1583f", "#2f6673", "#16323f"),
    ("#eef6ff", "#ffd98e", "#7fb7f0", "#4a7fdb", "#31479e", "#181f4f"),
]


class Canvas(ImageDraw.ImageDraw):
    def __init__(self, seed: str) -> None:
        self.picture = Image.new("RGB", (WIDTH, HEIGHT))
        super().__init__(self.picture)
        self.random = Random(seed)
        self.colours = self.random.choice(PALETTES)

    def sky(self, top: int, bottom: int) -> None:
        ends = Image.new("RGB", (1, 2), self.colours[top])
        ImageDraw.Draw(ends).point((0, 1), self.colours[bottom])
        strip = ends.resize((1, HEIGHT), Image.Resampling.BILINEAR)
        self.picture.paste(strip.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST))

    def sun(self) -> None:
        self.circle((self.random.randint(250, 1350), self.random.randint(230, 330)), 130, self.colours[0])

    def ridge(self, level: int, height: float, length: float, colour: str) -> None:
        phase = self.random.uniform(0, math.tau)
        crest = [
            (x, level + height * (math.sin(x / length + phase) + math.sin(x / length / 2.3 + 2 * phase) / 2))
            for x in range(0, WIDTH + 1, 10)
        ]
        self.polygon([*crest, (WIDTH, HEIGHT), (0, HEIGHT)], colour)

    def oval(self, x: float, y: float, across: float, down: float, colour: str | None, ring: str | None = None) -> None:
        self.ellipse((x - across, y - down, x + across, y + down), colour, ring, width=5)

    def any_colour(self, lightest: int = 0, darkest: int = 5) -> str:
        return self.colours[self.random.randint(lightest, darkest)]

    def anywhere(self) -> tuple[int, int]:
        return self.random.randint(0, WIDTH), self.random.randint(0, HEIGHT)


def draw(motif: str, seed: str) -> tuple[bytes, str]:
    """A JPEG file and its alt text."""
    paint, alt = MOTIFS[motif]
    canvas = Canvas(seed)
    paint(canvas)
    file = io.BytesIO()
    canvas.picture.reduce(2).save(file, "JPEG", quality=88, subsampling=0)
    return file.getvalue(), alt


def _hills(canvas: Canvas) -> None:
    canvas.sky(2, 1)
    canvas.sun()
    for layer in range(4):
        canvas.ridge(470 + 110 * layer, 60, 170 + 40 * layer, canvas.colours[2 + layer])


def _waves(canvas: Canvas) -> None:
    canvas.sky(2, 1)
    canvas.sun()
    for layer in range(6):
        canvas.ridge(450 + 80 * layer, 10 + 3 * layer, 30 + 8 * layer, canvas.colours[(3, 2, 3, 4, 3, 5)[layer]])


def _stones(canvas: Canvas) -> None:
    canvas.sky(1, 2)
    x = canvas.random.randint(500, 1100)
    canvas.circle((x + canvas.random.randint(-160, 160), 400), 270, canvas.colours[0])
    canvas.ridge(560, 35, 190, canvas.colours[2])
    canvas.rectangle((0, 610, WIDTH, HEIGHT), canvas.colours[3])
    for reach in (290, 400, 540, 720):
        canvas.oval(x, 730, reach, reach / 6.5, None, canvas.colours[2])
    y = 745.0
    for n, size in enumerate((210, 165, 125, 90, 58)[: canvas.random.randint(4, 5)]):
        canvas.oval(x + canvas.random.randint(-14, 14), y - size / 3, size, size / 3, canvas.colours[5 - n % 2])
        y -= size * 0.63


def _sound(canvas: Canvas) -> None:
    canvas.sky(5, 4)
    phase = canvas.random.uniform(0, math.tau)
    for x in range(30, WIDTH, 56):
        reach = 40 + 250 * abs(math.sin(x / 240 + phase)) * canvas.random.uniform(0.5, 1.2)
        canvas.rounded_rectangle((x, 450 - reach, x + 30, 450 + reach), 15, canvas.any_colour(1, 3))
    record = (canvas.random.choice((430, 800, 1170)), 450)
    canvas.circle(record, 310, canvas.colours[5], canvas.colours[1], 6)
    for groove in range(140, 300, 26):
        canvas.circle(record, groove, None, canvas.colours[4], 4)
    canvas.circle(record, 105, canvas.colours[2])
    canvas.circle(record, 14, canvas.colours[0])


def _tiles(canvas: Canvas) -> None:
    for x, y in product(range(-100, WIDTH, 300), range(0, HEIGHT, 300)):
        ground, figure, dot = canvas.random.sample(canvas.colours, 3)
        canvas.rectangle((x, y, x + 300, y + 300), ground)
        turn = canvas.random.randrange(0, 360, 90)
        canvas.pieslice((x, y, x + 300, y + 300), turn, turn + canvas.random.choice((180, 270, 360)), figure)
        canvas.circle((x + 150, y + 150), canvas.random.choice((35, 70)), dot)


def _network(canvas: Canvas) -> None:
    canvas.sky(5, 4)
    grid = product(range(0, WIDTH + 1, 230), range(0, HEIGHT + 1, 225))
    nodes = [(x + canvas.random.randint(-85, 85), y + canvas.random.randint(-85, 85)) for x, y in grid]
    for one, other in combinations(nodes, 2):
        if math.dist(one, other) < 300:
            canvas.line((one, other), canvas.colours[3], 5)
    for node in nodes:
        canvas.circle(node, canvas.random.choice((20, 26, 34, 56)), canvas.any_colour(0, 2), canvas.colours[5], 8)


def _stars(canvas: Canvas) -> None:
    canvas.sky(5, 3)
    for _ in range(140):
        canvas.circle(canvas.anywhere(), canvas.random.choice((2, 3, 3, 6)), canvas.any_colour(0, 1))
    canvas.sun()
    canvas.ridge(720, 50, 210, canvas.colours[4])
    canvas.ridge(810, 40, 260, canvas.colours[5])


def _skyline(canvas: Canvas) -> None:
    canvas.sky(2, 1)
    canvas.sun()
    for layer in range(3):
        for x in range(-45 * layer, WIDTH, 140):
            roof = canvas.random.randint(330, 520) + 130 * layer
            canvas.rectangle((x, roof, x + 128, HEIGHT), canvas.colours[3 + layer])
            for left, top in product(range(x + 20, x + 110, 34), range(roof + 26, HEIGHT, 48)):
                if canvas.random.random() < 0.2 * layer:
                    canvas.rectangle((left, top, left + 18, top + 26), canvas.colours[1])


def _stage(canvas: Canvas) -> None:
    canvas.sky(5, 5)
    x = canvas.random.randint(650, 950)
    canvas.rectangle((0, 680, WIDTH, HEIGHT), canvas.colours[4])
    canvas.polygon([(x - 40, 0), (x + 40, 0), (x + 300, 770), (x - 300, 770)], canvas.colours[1])
    canvas.oval(x, 770, 300, 65, canvas.colours[0])
    for fold in range(5, -1, -1):
        for edge in (0, WIDTH):
            canvas.oval(edge, 0, 110 + 75 * fold, 1150 - 70 * fold, canvas.colours[2 + fold % 2])
    for swag in range(100, WIDTH, 200):
        canvas.oval(swag, 0, 125, 105, canvas.colours[3], canvas.colours[1])


def _books(canvas: Canvas) -> None:
    canvas.sky(5, 5)
    for shelf in (420, 870):
        x = 10
        while x < WIDTH:
            right, top = x + canvas.random.randint(55, 115), shelf - canvas.random.randint(250, 370)
            cover, band = canvas.random.sample(canvas.colours[:5], 2)
            canvas.rounded_rectangle((x, top, right, shelf), 8, cover)
            for y in (top + 35, shelf - 60):
                canvas.rectangle((x, y, right, y + 16), band)
            x = right + 8
        canvas.rectangle((0, shelf, WIDTH, shelf + 30), canvas.colours[3])


def _plates(canvas: Canvas) -> None:
    canvas.sky(3, 4)
    for column, row in product(range(5), range(3)):
        x, y = column * 440 - row % 2 * 220 + 140, row * 380 + 70
        canvas.circle((x + 12, y + 14), 180, canvas.colours[5])
        canvas.circle((x, y), 180, canvas.colours[0])
        canvas.circle((x, y), 140, None, canvas.colours[1], 6)
        pieces, food = canvas.random.randint(5, 8), canvas.any_colour(1, 3)
        for angle in (math.tau * piece / pieces for piece in range(pieces)):
            canvas.circle((x + 80 * math.cos(angle), y + 80 * math.sin(angle)), 220 / pieces, food)
        canvas.circle((x, y), 30, canvas.any_colour(2, 4))


def _bunting(canvas: Canvas) -> None:
    canvas.sky(0, 1)
    for _ in range(70):
        canvas.circle(canvas.anywhere(), canvas.random.randint(5, 11), canvas.any_colour(1, 3))
    for column in range(130, WIDTH, 225):
        y = canvas.random.randint(480, 740)
        canvas.line((column, y, column + canvas.random.randint(-50, 50), HEIGHT), canvas.colours[5], 4)
        canvas.oval(column, y, 85, 105, canvas.any_colour(2, 4))
        canvas.oval(column - 32, y - 42, 13, 22, canvas.colours[0])
    string = [(x, 40 + 130 * math.sin(math.pi * x / WIDTH)) for x in range(0, WIDTH + 1, 160)]
    for n, (left, right) in enumerate(pairwise(string)):
        canvas.polygon([left, right, (left[0] + 80, (left[1] + right[1]) / 2 + 170)], canvas.colours[2 + n % 3])
    canvas.line(string, canvas.colours[5], 6)


MOTIFS: dict[str, tuple[Callable[[Canvas], None], str]] = {
    "hills": (_hills, "A low sun over rolling hills"),
    "waves": (_waves, "The sun over rows of waves"),
    "stones": (_stones, "Balanced stones in still water, before a large sun"),
    "sound": (_sound, "A record in front of a sound wave"),
    "tiles": (_tiles, "Colourful tiles with circles on them"),
    "network": (_network, "Bright dots joined by lines"),
    "stars": (_stars, "The moon and stars over dark hills"),
    "skyline": (_skyline, "A city skyline with lit windows"),
    "stage": (_stage, "A spotlight on a stage between curtains"),
    "books": (_books, "Two shelves of colourful books"),
    "plates": (_plates, "Plates of food seen from above"),
    "bunting": (_bunting, "Bunting, balloons and confetti"),
}
