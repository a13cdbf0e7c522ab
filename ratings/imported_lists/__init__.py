"""Lists that were published before the site's own, imported as history."""
