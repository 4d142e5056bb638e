"""Running text: its markup, our own posts, and stat blocks as people write them."""
