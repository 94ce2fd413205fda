"""A Telegram channel's posts, read as listings."""
