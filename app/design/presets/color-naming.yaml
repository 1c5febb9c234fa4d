title: Naming colors
description: >-
  Color naming on the Berlin-Kay grid, with the 11 basic terms of English: a third of the chart
  each, then every term's best example and extent.
procedure:
  task: naming
check:
  questions:
    - prompt: Which name should you give a color?
      options:
        - The one that an expert would use
        - The one that I would use myself
        - A different one each time
      answer: The one that I would use myself
