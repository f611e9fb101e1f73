/**/skills:
  ros__parameters:
    # The folder with domain.pddl and skills.py. Every node must be given the same.
    skills: ""
