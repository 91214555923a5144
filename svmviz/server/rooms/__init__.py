"""Rooms: a lecturer's frames go out to the phones that follow, and their answers come back."""
