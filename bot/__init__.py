"""Telegram, the terminal and the command line. No mathematics, no SQL."""
