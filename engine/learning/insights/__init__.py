"""What a belief means, in terms that a screen can show."""
