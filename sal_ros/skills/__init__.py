"""A lab's own skills: their folder, their functions' process, and the policy that uses them."""
