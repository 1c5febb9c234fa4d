"""Every feature, through each interface that has it, at three sizes."""
