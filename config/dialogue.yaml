/**/dialogue:
  ros__parameters:
    # Seconds that memory, perception or the guard may take over a reply before the robot says
    # that none came.
    patience: 10.0
    # An OpenAI-compatible server that restates what the robot cannot read; empty for none.
    language_model: ""
