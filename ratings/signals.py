from django.dispatch import Signal

# It gives the `published` revision, the still hidden `revision` that would replace it, and that one's `rows` in the
# order of their players. If `among` is a set of players, the rows are only theirs, and nobody else's rating has moved.
list_revising = Signal()
