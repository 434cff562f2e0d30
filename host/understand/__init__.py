"""Text or evidence into an act. It keeps nothing: all that it knows comes in a Situation."""
