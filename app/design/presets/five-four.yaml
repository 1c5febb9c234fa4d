title: Two families of shapes
description: >-
  The 5-4 structure of Medin and Schaffer (1978), which sets exemplars against prototypes. Nine
  shapes are trained, and seven more appear only at test. The shapes and timing are ours.
procedure:
  task: learning
  stimuli:
    family: shapes
    features: [shape, color, size, dot]
  conditions:
    - name: five-four
      categories:
        1: ['1110', '1010', '1011', '1101', '0111']
        2: ['1100', '0110', '0001', '0000']
  training:
    blocks: 10
    repeats: 2
    criterion: 1
  test:
    blocks: 2
    repeats: 2
texts:
  about_stimuli: |
    The pictures differ in **shape**, **color** and **size**, and some have a **dot**. Together these
    decide the group. Where a picture appears on the screen does not.
check:
  questions:
    - prompt: What decides which group a picture belongs to?
      options:
        - Where it appears on the screen
        - Its shape, color, size and dot together
        - How fast I answer
      answer: Its shape, color, size and dot together
    - prompt: What should you do when you are not sure?
      options:
        - Give my best guess
        - Wait for the next picture
        - Always press the same key
      answer: Give my best guess
