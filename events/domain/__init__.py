"""The rules of the catalogue, which every way in and out shares."""
