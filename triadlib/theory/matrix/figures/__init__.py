"""Tables and plots of games in strategic form."""
