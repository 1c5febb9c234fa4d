title: Learning two kinds of shape
description: >-
  The semicircles with half the test trials. They lie between and beyond the trained levels, and
  adapt to each participant, so as to tell as much about their sensitivity and attention.
procedure:
  task: learning
  stimuli:
    family: semicircles
  conditions:
    - name: dimensional
      categories: { 1: [1, 4, 6, 7], 2: [10, 11, 13, 16] }
    - name: criss-cross
      categories: { 1: [4, 7, 10, 13], 2: [1, 6, 11, 16] }
    - name: interior-exterior
      categories: { 1: [6, 7, 10, 11], 2: [3, 5, 12, 14] }
    - name: diagonal
      categories: { 1: [3, 6, 9, 13], 2: [4, 8, 11, 14] }
  test:
    blocks: 2
    efficient_trials: 48
texts:
  about_stimuli: |
    Each picture is a half circle with a line in it. Its **size** and the **angle of its line**
    decide its group. Where it appears on the screen does not.
check:
  questions:
    - prompt: What decides which group a picture belongs to?
      options:
        - Where it appears on the screen
        - Its size and the angle of its line
        - How fast I answer
      answer: Its size and the angle of its line
    - prompt: What should you do when you are not sure?
      options:
        - Give my best guess
        - Wait for the next picture
        - Always press the same key
      answer: Give my best guess
