"""Training and export. These need torch, and the robot needs none of them."""
