"""Lists that were published before the site's own are imported as history."""
