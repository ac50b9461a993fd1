"""The guided path: a card above the pages."""
