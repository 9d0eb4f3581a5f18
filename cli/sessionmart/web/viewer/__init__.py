"""The local viewer: `server` listens, `guard` admits requests, and `pages` and `reader` answer them."""
