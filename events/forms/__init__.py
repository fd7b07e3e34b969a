"""Forms and fields that the admin and the public form share."""
