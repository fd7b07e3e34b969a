"""Import jobs and subscriptions."""
