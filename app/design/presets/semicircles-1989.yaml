title: Sorting semicircles
description: >-
  The four category structures of Nosofsky (1989). Size alone or angle alone solves the first two,
  which shows attention at work. Sizes, angles and timing are ours.
procedure:
  task: learning
  stimuli:
    family: semicircles
  conditions:
    - name: size
      categories:
        1: [2, 5, 7, 8]
        2: [11, 12, 14]
    - name: angle
      categories:
        1: [2, 6, 9]
        2: [3, 7, 12, 15]
    - name: criss-cross
      categories:
        1: [4, 7, 10, 13]
        2: [1, 2, 15, 16]
    - name: diagonal
      categories:
        1: [2, 3, 7, 12]
        2: [5, 10, 14, 15]
texts:
  about_stimuli: |
    Each picture is a half circle with a line in it. Its **size**, the **angle of its line** or both
    decide its group. Where it appears on the screen does not.
check:
  questions:
    - prompt: What decides which group a picture belongs to?
      options:
        - Where it appears on the screen
        - Its size, the angle of its line, or both
        - How fast I answer
      answer: Its size, the angle of its line, or both
    - prompt: What should you do when you are not sure?
      options:
        - Give my best guess
        - Wait for the next picture
        - Always press the same key
      answer: Give my best guess
