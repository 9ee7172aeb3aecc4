"""An ideal harmonograph."""
