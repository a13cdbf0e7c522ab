def objects(world, cast, found):
    """The keys that routes_rankings.txt names."""
    return {}
