"""Carries events in from Telegram and replies out, losing neither."""
