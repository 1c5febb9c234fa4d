title: Sorting eight shapes
description: >-
  The six ways to halve eight shapes with three binary features, from Shepard, Hovland and Jenkins
  (1961). Training ends after a block without a mistake. The shapes and timing are ours.
procedure:
  task: learning
  stimuli:
    family: shapes
    features: [shape, color, size]
  conditions:
    - name: type-I
      categories:
        1: ['000', '001', '010', '011']
        2: ['100', '101', '110', '111']
    - name: type-II
      categories:
        1: ['000', '001', '110', '111']
        2: ['010', '011', '100', '101']
    - name: type-III
      categories:
        1: ['000', '001', '010', '101']
        2: ['011', '100', '110', '111']
    - name: type-IV
      categories:
        1: ['000', '001', '010', '100']
        2: ['011', '101', '110', '111']
    - name: type-V
      categories:
        1: ['000', '001', '010', '111']
        2: ['011', '100', '101', '110']
    - name: type-VI
      categories:
        1: ['000', '011', '101', '110']
        2: ['001', '010', '100', '111']
  training:
    blocks: 12
    repeats: 2
    criterion: 1
  test:
    blocks: 2
    repeats: 2
texts:
  about_stimuli: |
    The pictures differ in **shape**, **color** and **size**. One, two or all three of these decide
    the group. Where a picture appears on the screen does not.
check:
  questions:
    - prompt: What decides which group a picture belongs to?
      options:
        - Where it appears on the screen
        - Its shape, color or size, alone or together
        - How fast I answer
      answer: Its shape, color or size, alone or together
    - prompt: What should you do when you are not sure?
      options:
        - Give my best guess
        - Wait for the next picture
        - Always press the same key
      answer: Give my best guess
