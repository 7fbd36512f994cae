# The harness library and its front ends.
