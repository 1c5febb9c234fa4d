pages:
  instructions: |
    # Instructions
words:
  correct: Correct
