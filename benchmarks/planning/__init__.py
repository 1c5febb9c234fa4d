"""The efficient test and the planner, checked against whole simulated studies."""
