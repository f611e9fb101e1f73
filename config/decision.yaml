/**/decision:
  ros__parameters:
    # Where it keeps what people's help has taught it; empty means the default home.
    home: ""
    # Start with no trained policy, and learn everything from help.
    blank: false
    # A file written by `sal train`; empty means the policy that ships with the package.
    policy: ""
    seed: 0
