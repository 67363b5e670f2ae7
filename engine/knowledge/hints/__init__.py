"""What each game tells the search beyond its rules."""
