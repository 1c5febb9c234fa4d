"""The color-naming study: its vision screen, simulated namers, dashboard and export."""
