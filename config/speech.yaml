/**/speech:
  ros__parameters:
    # A folder with a Whisper model and, for spoken replies, a Piper voice. Empty: the model hub's.
    models: ""
    # Part of a device's name, as `python -m sounddevice` lists them. Empty: the system's default.
    # "none": do without. The microphone "topic" is speech/audio, whose sender also does the speaking.
    microphone: ""
    loudspeaker: ""
    # Threads for Whisper.
    threads: 2
    # Seconds for which a yes still confirms a doubtful hearing.
    patience: 20.0
