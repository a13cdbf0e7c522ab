"""This module covers lists that were published before the site's own, imported as history."""
