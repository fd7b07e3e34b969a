"""Events that the public suggests. Each is a draft in a queue until staff publish or decline it."""
