"""A Telegram channel as a catalog's source."""
