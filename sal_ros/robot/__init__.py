"""A body as its owner describes it: the profile, the URDF, and the checks of both."""
