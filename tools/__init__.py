"""What `./sal` needs before the environment exists: standard library only, Python 3.9 or later."""
