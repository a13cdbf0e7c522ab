def objects(world, cast, found):
    """The keys that routes_register.txt names."""
    return {}
