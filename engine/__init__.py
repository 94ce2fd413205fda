"""Catalogs, learning and storage. Knows nothing of Telegram."""
