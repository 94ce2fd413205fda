"""From a file as its owner saved it, to items, to features."""
