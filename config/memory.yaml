/**/memory:
  ros__parameters:
    # The folder of the journal. Empty text means the default, under the user's data folder.
    home: ""
    # Keep a picture with each episode: at most 64 pixels across, and of the moved things alone.
    pictures: true
    # Seeds the wandering from memory to memory.
    seed: 0
