"""Places are points on the unit sphere, so that comparing distances needs no trigonometry."""

from math import asin, atan2, cos, degrees, hypot, nan, pi, radians, sin, sqrt

EARTH_RADIUS_KM = 6371.0088

Point = tuple[float, float, float]
NOWHERE: Point = (nan, nan, nan)


def point_at(latitude: float, longitude: float) -> Point:
    north, east = radians(latitude), radians(longitude)
    return cos(north) * cos(east), cos(north) * sin(east), sin(north)


def coordinates_of(point: Point) -> tuple[float, float]:
    """Latitude and longitude, to a tenth of a metre."""
    x, y, z = point
    return round(degrees(atan2(z, hypot(x, y))), 6), round(degrees(atan2(y, x)), 6)


def squared_chord(km: float) -> float:
    return (2 * sin(min(km / EARTH_RADIUS_KM, pi) / 2)) ** 2


def kilometres(squared: float) -> float:
    return 2 * EARTH_RADIUS_KM * asin(min(1.0, sqrt(squared) / 2))
