AVAILABILITY = "It says what is on offer."


def products(table):
    return None
