"""What each network is told. Every feature has its name and its line where it is written."""
