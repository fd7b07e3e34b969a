"""Finds the agent, runs its turn and stores the conversation."""
