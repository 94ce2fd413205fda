"""The parts of a `Scaling`: how each kind of attribute becomes features."""
