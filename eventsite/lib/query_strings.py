def longest_parameter(query_string: str) -> str:
    """The name of the parameter to blame for a query string that is too long."""
    return max(query_string.split("&"), key=len).partition("=")[0][:100]
