/**/state_publisher:
  ros__parameters:
    # The launcher sets both. The second topic has `_static` added.
    profile: ""
    tf: tf
