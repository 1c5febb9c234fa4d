"""The efficient test and the planner, checked by studies that are simulated, exported and fitted."""
