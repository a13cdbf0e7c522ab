from django.dispatch import Signal

# It gives `actor` and the `norm` that has been lost, or now has fewer games.
norm_weakened = Signal()
# It gives `actor`, the `event` whose norms have been worked out again, and the `players` who earned one.
norms_updated = Signal()
