"""The Qt layer: the only part of the program that imports Qt."""
