"""What every game's numbers are made with: effects, stacking and sums that explain themselves."""
