"""Messages that ask for something other than a limit or a wish."""
