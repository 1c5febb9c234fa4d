title: Learning two kinds of color
description: >-
  The four category structures of Nosofsky (1986) over 16 purples that vary in lightness and
  chroma. The colors are our own choice.
procedure:
  task: learning
  stimuli:
    family: colors
  conditions:
    - name: dimensional
      categories: { 1: [1, 4, 6, 7], 2: [10, 11, 13, 16] }
    - name: criss-cross
      categories: { 1: [4, 7, 10, 13], 2: [1, 6, 11, 16] }
    - name: interior-exterior
      categories: { 1: [6, 7, 10, 11], 2: [3, 5, 12, 14] }
    - name: diagonal
      categories: { 1: [3, 6, 9, 13], 2: [4, 8, 11, 14] }
texts:
  about_stimuli: |
    Only how light and how vivid a color is decides its group. Where it appears on the screen does
    not.

    **Please switch off night mode**, True Tone and blue-light filters for now, since they change
    every color.
check:
  questions:
    - prompt: What decides which group a color belongs to?
      options:
        - Where it appears on the screen
        - How light and how vivid it is
        - How fast I answer
      answer: How light and how vivid it is
    - prompt: What should you do when you are not sure?
      options:
        - Give my best guess
        - Wait for the next color
        - Always press the same key
      answer: Give my best guess
