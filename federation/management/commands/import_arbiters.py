from federation.management.base import RegisterCommand


class Command(RegisterCommand):
    help = "Adds or updates arbiters from a CSV or spreadsheet file."
    kind = "arbiters"
