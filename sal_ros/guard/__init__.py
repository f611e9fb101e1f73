"""The one gate to the motors: stop, arming, and the check of every trajectory."""
