"""Charts, painted in the theme's colours and never told apart by colour alone."""
